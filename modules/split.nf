include { options ; staged } from '../workflows/parameters'

process SPLIT {
    tag "${meta.id}"
    ext stage: 'split'

    input:
    tuple val(meta), path(inputs, stageAs: 'input/??????/*')
    path model, stageAs: 'model/*'
    val method

    output:
    tuple val(meta), path('chunks/plan.json'), path('chunks/*.chunk'), emit: chunks
    eval 'enzyclass-split --version', topic: versions

    script:
    def chosen = params.task == 'train' ? ['chunk_size', 'engine'] : ['chunk_size', 'engine', 'classifier']
    """
    enzyclass-split 'input/*/*' --out chunks ${method ? '--method ' + method : ''} ${staged(model: model)} ${options(chosen)} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir chunks && touch chunks/000001.chunk
    echo '{"method": "${method ?: 'esm'}", "encoding": "msa"}' > chunks/plan.json
    """
}
