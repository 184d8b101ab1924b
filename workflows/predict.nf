include { DESCRIPTORS } from '../modules/descriptors'
include { MATRIX } from '../modules/matrix'
include { MERGE } from '../modules/merge'
include { PREDICT } from '../modules/predict'
include { SAMPLES } from '../modules/samples'
include { SPLIT } from '../modules/split'
include { encoderFolder ; encoderOption ; given ; harmless ; isStructure ; located ; options } from './parameters'
include { PROFILES } from './profiles'

def sampleName(path) {
    return path.name.replaceFirst(/(?i)(\.(fa|faa|fasta|pep|gz|bz2|xz|zst))+$/, '').replaceAll(/[^\w.+-]/, '_').replaceFirst(/^[^\w]/, '_')
}

// Each sequence file of a glob is a sample of its own; structures, or a folder, are one sample.
def samplesOf(inputs) {
    if (inputs.size() == 1 || inputs.any { path -> isStructure(path) }) {
        return [[[id: inputs.size() == 1 ? sampleName(inputs[0]) : 'structures', alone: true], inputs]]
    }
    if (inputs.collect { path -> sampleName(path) }.unique().size() < inputs.size()) {
        error('Two files of --input have the same name: list them in a sample sheet')
    }
    return inputs.collect { path -> [[id: sampleName(path), alone: false], [path]] }
}

def listedSamples(listing, sheet) {
    return new groovy.json.JsonSlurper()
        .parseText(listing.getText('UTF-8'))
        .collect { name, locations ->
            def inputs = locations.collectMany { location ->
                def path = location.startsWith('/') || location.contains('://') ? location : "${sheet.parent.toUriString()}/${location}"
                located(path) ?: error("${sheet.name}: ${location}: no such file")
            }
            [[id: name, alone: false], inputs]
        }
}

workflow PREDICTION {
    take:
    settings

    main:
    def inputs = located(settings.input)
    if (inputs.size() == 1 && inputs[0].name =~ /(?i)\.(csv|tsv)$/) {
        samples = SAMPLES(harmless(inputs[0])).listing.flatMap { listing -> listedSamples(listing, inputs[0]) }
    }
    else {
        samples = channel.fromList(samplesOf(inputs))
    }
    chunks = SPLIT(samples.map { sample, paths -> [sample, paths.collect { path -> harmless(path) }] }, given(settings, 'model'), options(settings, ['method', 'classifier', 'chunk_size', 'engine'])).chunks
        .flatMap { sample, plan, paths ->
            def own = paths instanceof List ? paths : [paths]
            def needs = new groovy.json.JsonSlurper().parseText(plan.text)
            own.collect { chunk -> [sample + [method: needs.method, encoding: needs.encoding, chunk: chunk.baseName, chunks: own.size()], chunk] }
        }
        .branch { meta, _chunk ->
            nto1: meta.method == 'nto1'
            bayes: meta.method == 'bayes' && !given(settings, 'descriptors')
            other: true
        }
    described = chunks.bayes.join(DESCRIPTORS(chunks.bayes, given(settings, 'profiles')).descriptors)
    ready = PROFILES(chunks.nto1, settings)
        .map { row -> row + [[]] }
        .mix(described.map { meta, chunk, descriptors -> [meta, chunk, [], [], descriptors] })
        .mix(chunks.other.map { meta, chunk -> [meta, chunk, [], [], given(settings, 'descriptors')] })
    def chosen = [options(settings, ['min_probability', 'classifier']), encoderOption(settings), settings.explain?.toBoolean() ? '--explain' : '']
    parts = PREDICT(ready, given(settings, 'model'), encoderFolder(settings), chosen.join(' ')).part
        .map { meta, part -> [groupKey(meta.subMap('id', 'alone'), meta.chunks), part] }
        .groupTuple()
        .map { key, paths -> [key.groupTarget, paths.sort { path -> path.name }] }
    MERGE(parts)
    MATRIX(
        MERGE.out.results
            .filter { meta, _files -> !meta.alone }
            .map { _meta, paths -> paths[0].parent }
            .collect(sort: { path -> path.name })
    )
}
