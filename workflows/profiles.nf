include { INDEX } from '../modules/index'
include { PROFILE } from '../modules/profile'
include { SECONDARY } from '../modules/secondary'
include { given ; options } from './parameters'

// From [meta, chunk] to [meta, chunk, profiles, secondary structure]. Given files replace a stage.
workflow PROFILES {
    take:
    chunks
    settings

    main:
    def engine = options(settings, ['engine'])
    def database = given(settings, 'database')
    if (settings.profiles) {
        profiled = chunks.map { meta, chunk -> [meta, chunk, given(settings, 'profiles')] }
    }
    else {
        def isReady = settings.engine != 'mmseqs' && (database.size() > 1 || database.any { path -> path.isDirectory() })
        // Waiting for a first chunk keeps the other methods from indexing.
        index = isReady ? channel.value(database) : INDEX(chunks.first().map { _chunk -> database }, engine).index
        profiled = chunks.join(PROFILE(chunks, index, engine).profiles)
    }
    byNeed = profiled.branch { meta, _chunk, _profiles ->
        predicted: meta.encoding == 'msa+ss' && !settings.secondary
        other: true
    }
    SECONDARY(byNeed.predicted.map { meta, _chunk, profiles -> [meta, profiles] }, given(settings, 'secondary_model'))

    emit:
    byNeed.predicted.join(SECONDARY.out.table).mix(byNeed.other.map { row -> row + [given(settings, 'secondary')] })
}
