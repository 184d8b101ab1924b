include { staged } from '../workflows/parameters'

process TRAIN {
    tag "${run ?: 'model'}"
    ext stage: 'train'

    input:
    tuple val(run), path(labelled, stageAs: 'labelled/*'), path(profiles, stageAs: 'profiles/*'), path(secondary, stageAs: 'secondary/*'), path(descriptors, stageAs: 'descriptors/*'), path(embeddings, stageAs: 'embeddings/*'), path(finished, stageAs: 'runs/*')
    tuple path(enzyme_dat, stageAs: 'enzyme-dat/*'), path(validation, stageAs: 'validation/*'), path(encoder, stageAs: 'encoder/*'), val(options)

    output:
    path 'model', emit: model, optional: true
    path 'runs/run-*', emit: run, optional: true
    eval 'enzyclass-train --version', topic: versions

    script:
    def inputs = staged(profiles: profiles, secondary: secondary, descriptors: descriptors, embeddings: embeddings, 'enzyme-dat': enzyme_dat, validation: validation)
    """
    enzyclass-train labelled/* --out model --checkpoints runs ${run ? '--run ' + run : ''} ${inputs} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    ${run ? 'mkdir runs && touch runs/run-' + run : 'mkdir model && touch model/model.json model/cross_validation.tsv'}
    """
}
