process MATRIX {
    ext stage: 'matrix'

    input:
    path results, stageAs: 'samples/*'

    output:
    path 'ec_matrix.tsv', emit: matrix
    eval 'enzyclass-matrix --version', topic: versions

    script:
    """
    enzyclass-matrix samples/* --out ec_matrix.tsv \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ec_matrix.tsv
    """
}
