process INDEX {
    ext stage: 'index'

    input:
    path database, stageAs: 'database/*'
    val options

    output:
    path 'index', emit: index
    eval 'enzyclass-index --version', topic: versions

    script:
    def source = !database ? '' : (database instanceof List && database.size() > 1 ? '--database database' : '--database database/*')
    """
    enzyclass-index --out index ${source} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir index
    """
}
