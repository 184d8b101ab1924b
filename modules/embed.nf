process EMBED {
    tag "${meta.id} ${meta.chunk}"
    ext stage: 'embed'

    input:
    tuple val(meta), path(chunk)
    path encoder, stageAs: 'encoder/*'
    val options

    output:
    path "${meta.chunk}.embeddings", emit: embeddings
    eval 'enzyclass-embed --version', topic: versions

    script:
    """
    enzyclass-embed ${chunk} --out ${meta.chunk}.embeddings ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ${meta.chunk}.embeddings
    """
}
