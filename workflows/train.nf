include { DESCRIPTORS } from '../modules/descriptors'
include { EMBED } from '../modules/embed'
include { EVALUATE } from '../modules/evaluate'
include { FILTER } from '../modules/filter'
include { MOTIFS } from '../modules/motifs'
include { SPLIT } from '../modules/split'
include { TRAIN ; TRAIN as TRAIN_RUN } from '../modules/train'
include { encoderFolder ; encoderOption ; given ; options } from './parameters'
include { PROFILES } from './profiles'

def chunksOf(split) {
    return split.flatMap { sample, _plan, paths ->
        (paths instanceof List ? paths : [paths]).collect { chunk -> [sample + [chunk: chunk.baseName], chunk] }
    }
}

// All of a channel's files as one list, in an order that lets `-resume` recognise it.
def gathered(paths) {
    return paths.flatten().unique().toSortedList { a, b -> a.name <=> b.name }.map { list -> [list] }
}

workflow TRAINING {
    take:
    settings

    main:
    def method = settings.method ?: 'esm'
    def sample = [id: 'training', encoding: settings.encoding]
    def splitting = options(settings, ['method', 'chunk_size', 'engine'])
    def filtering = options(settings + [method: method], ['method', 'taxon', 'min_length', 'max_length', 'max_identity', 'identity_over', 'aligner', 'folds', 'seed']) + (settings.classes ? " --classes ${settings.classes.replace(',', ' ')}" : '')
    def training = [
        options(settings, ['method', 'folds', 'seed', 'classifier', 'protocol', 'coefficients', 'preset', 'encoding', 'device']),
        options(settings, ['window', 'hidden', 'features', 'output_hidden', 'learning_rate', 'epochs', 'patience', 'repeats']),
        encoderOption(settings),
    ]
    def extras = [given(settings, 'enzyme_dat'), given(settings, 'validation'), encoderFolder(settings), training.join(' ')]
    table = method == 'bayes' ? channel.value(given(settings, 'input')[0]) : FILTER(given(settings, 'input')[0], given(settings, 'enzyme_dat'), filtering).table

    // TRAIN takes [run, table, profiles, secondary, descriptors, embeddings, finished runs].
    if (method == 'nto1') {
        chunks = chunksOf(SPLIT(FILTER.out.fasta.map { fasta -> [sample, fasta] }, [], splitting).chunks)
        features = PROFILES(chunks, settings)
        profiles = gathered(features.map { row -> row[2] })
        secondary = gathered(features.map { row -> row[3] })
        study = table.combine(profiles).combine(secondary)
        def runs = (settings.folds ?: 10).toInteger() * (settings.repeats ?: 3).toInteger()
        TRAIN_RUN(channel.of(1..runs).combine(study).map { row -> row + [[], [], []] }, extras)
        TRAIN(study.combine(gathered(TRAIN_RUN.out.run)).map { row -> [0] + row[0..2] + [[], [], row[3]] }, extras)
        MOTIFS(TRAIN.out.model.combine(profiles).combine(secondary))
    }
    else if (method == 'esm') {
        embeddings = channel.of([given(settings, 'embeddings')])
        if (!settings.embeddings) {
            chunks = chunksOf(SPLIT(FILTER.out.fasta.map { fasta -> [sample, fasta] }, [], splitting).chunks)
            embeddings = gathered(EMBED(chunks, encoderFolder(settings), encoderOption(settings)).embeddings)
        }
        TRAIN(table.combine(embeddings).map { labelled, vectors -> [0, labelled, [], [], [], vectors, []] }, extras)
    }
    else {
        descriptors = channel.of([given(settings, 'descriptors')])
        if (!settings.descriptors) {
            chunks = chunksOf(SPLIT(channel.of([sample, given(settings, 'structures')]), [], splitting).chunks)
            descriptors = gathered(DESCRIPTORS(chunks, given(settings, 'profiles')).descriptors.map { _meta, path -> path })
        }
        TRAIN(table.combine(descriptors).map { labelled, described -> [0, labelled, [], [], described, [], []] }, extras)
    }
    // For the other methods, only training knows which rows were tested, and it scores them itself.
    if (method == 'nto1') {
        EVALUATE(TRAIN.out.model.map { model -> model.resolve('cross_validation.tsv') }, table)
    }
}
