process PROFILE {
    tag "${meta.id} ${meta.chunk}"
    ext stage: 'profile'

    input:
    tuple val(meta), path(chunk)
    path index, stageAs: 'database/*'
    val options

    output:
    tuple val(meta), path("${meta.chunk}.profiles"), emit: profiles
    eval 'enzyclass-profile --version', topic: versions

    script:
    def database = index instanceof List && index.size() > 1 ? 'database' : 'database/*'
    """
    enzyclass-profile ${chunk} --out ${meta.chunk}.profiles --database ${database} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ${meta.chunk}.profiles
    """
}
