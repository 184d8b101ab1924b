include { staged } from '../workflows/parameters'

process SPLIT {
    tag "${meta.id}"
    ext stage: 'split'

    input:
    tuple val(meta), path(inputs, stageAs: 'input/??????/*')
    path model, stageAs: 'model/*'
    val options

    output:
    tuple val(meta), path('chunks/plan.json'), path('chunks/*.chunk'), emit: chunks
    eval 'enzyclass-split --version', topic: versions

    script:
    """
    enzyclass-split 'input/*/*' --out chunks ${staged(model: model)} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir chunks && touch chunks/000001.chunk
    echo '{"method": "${['nto1', 'bayes'].find { name -> options.contains(name) } ?: 'esm'}", "encoding": "msa"}' > chunks/plan.json
    """
}
