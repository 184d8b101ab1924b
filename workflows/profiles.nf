include { INDEX } from '../modules/index'
include { PROFILE } from '../modules/profile'
include { SECONDARY } from '../modules/secondary'
include { given ; isSet } from './parameters'

// From [meta, chunk] to [meta, chunk, profiles, secondary structure]. Given files replace a stage.
workflow PROFILES {
    take:
    chunks

    main:
    def database = given('database')
    if (isSet('profiles')) {
        profiled = chunks.map { meta, chunk -> [meta, chunk, given('profiles')] }
    }
    else {
        def isReady = params.engine != 'mmseqs' && (database.size() > 1 || database.any { path -> path.isDirectory() })
        // Waiting for a first chunk keeps the other methods from indexing.
        index = isReady ? channel.value(database) : INDEX(chunks.first().map { _chunk -> database }).index
        profiled = chunks.join(PROFILE(chunks, index).profiles)
    }
    byNeed = profiled.branch { meta, _chunk, _profiles ->
        predicted: meta.encoding == 'msa+ss' && !isSet('secondary')
        other: true
    }
    SECONDARY(byNeed.predicted.map { meta, _chunk, profiles -> [meta, profiles] }, given('secondary_model'))

    emit:
    byNeed.predicted.join(SECONDARY.out.table).mix(byNeed.other.map { row -> row + [given('secondary')] })
}
