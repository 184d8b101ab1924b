<tool id="enzyclass_filter" name="enzyclass filter" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>prepares a training set</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="filter"/>
    <command><![CDATA[
enzyclass-filter @LABELLED@ --out results @THREADS@
#if $method
    --method $method
#end if
#if str($taxon)
    --taxon="\$(cat '$taxon_file')"
#end if
#if $classes
    --classes ${' '.join(str($classes).split(','))}
#end if
--min-length $min_length --max-length $max_length --max-identity $max_identity
--identity-over $identity_over --aligner $aligner
    ]]></command>
    <configfiles>
        <configfile name="taxon_file">$taxon</configfile>
    </configfiles>
    <inputs>
        <expand macro="labelled"/>
        <param argument="--method" type="select" optional="true" label="Prepare it for" help="With none chosen, as for N-to-1 networks, but non-enzymes are kept.">
            <option value="esm">The default method: keep and cluster similar proteins</option>
            <option value="nto1">N-to-1 networks: enzymes only</option>
        </param>
        <param argument="--taxon" type="text" optional="true" label="Keep one taxon" help="A name or an NCBI id, such as Metazoa.">
            <!-- The text reaches the program through a file. -->
            <sanitizer sanitize="false"/>
        </param>
        <param argument="--classes" type="select" multiple="true" optional="true" label="Keep only these main classes">
            <option value="1">1 Oxidoreductases</option>
            <option value="2">2 Transferases</option>
            <option value="3">3 Hydrolases</option>
            <option value="4">4 Lyases</option>
            <option value="5">5 Isomerases</option>
            <option value="6">6 Ligases</option>
            <option value="7">7 Translocases</option>
        </param>
        <param argument="--min-length" type="integer" value="50" min="20" label="Shortest protein"/>
        <param argument="--max-length" type="integer" value="100000" min="20" max="100000" label="Longest protein"/>
        <param argument="--max-identity" type="float" value="30" min="1" max="100" label="Highest percent identity between two proteins"/>
        <param argument="--identity-over" type="select" label="Count identity over">
            <option value="alignment" selected="true">The alignment</option>
            <option value="shorter">The shorter protein</option>
        </param>
        <param argument="--aligner" type="select" label="Aligner">
            <option value="auto" selected="true">BLAST+ up to 2,000 proteins, then DIAMOND</option>
            <option value="blast">BLAST+</option>
            <option value="diamond">DIAMOND</option>
            <option value="mmseqs">MMseqs2</option>
        </param>
        <expand macro="folds"/>
    </inputs>
    <outputs>
        <data name="table" format="tsv" from_work_dir="results/filtered.tsv" label="${tool.name} on ${on_string}: training set"/>
        <data name="fasta" format="fasta" from_work_dir="results/filtered.fasta" label="${tool.name} on ${on_string}: sequences"/>
        <data name="dropped" format="tsv" from_work_dir="results/dropped.tsv" label="${tool.name} on ${on_string}: dropped"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="labelled" value="O23729.txt" ftype="txt"/>
            <param name="taxon" value="Viridiplantae"/>
            <param name="classes" value="1,2"/>
            <output name="table">
                <assert_contents>
                    <has_line_matching expression="O23729\t2\.3\.1\.74\t1\tMAP.*"/>
                </assert_contents>
            </output>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <param name="labelled" value="O23729.txt" ftype="txt"/>
            <param name="taxon" value="it's $(echo x)"/>
            <assert_stderr>
                <has_text text="not listed under it's $(echo x) in"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
Selects proteins by taxon, length and class, removes those that are too alike (within each class,
then across the set) and deals the rest into folds.

- **Training set**: the columns id, ec, fold and sequence, for *enzyclass train*.
- **Sequences**: the same proteins, for *enzyclass profile*.
- **Dropped**: the id of each other protein, and the reason.
    ]]></help>
    <expand macro="citations"/>
</tool>
