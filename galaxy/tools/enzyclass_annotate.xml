<tool id="enzyclass_annotate" name="enzyclass annotate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>adds EC numbers to a genome's NCBI feature table</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="annotate"/>
    <command><![CDATA[
enzyclass-annotate '$predictions' --feature-table '$feature_table' --out annotated.tbl
    ]]></command>
    <inputs>
        <param name="predictions" type="data" format="tsv,tabular" label="Predictions" help="From the tool enzyclass predict, on the proteins of this annotation."/>
        <param argument="--feature-table" type="data" format="txt,fasta" label="Feature table" help="The .tbl output of Prokka, Bakta or funannotate."/>
    </inputs>
    <outputs>
        <data name="annotated" format="txt" from_work_dir="annotated.tbl" label="${tool.name} on ${on_string}: feature table"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="predictions" value="predictions.tsv" ftype="tsv"/>
            <param name="feature_table" value="genome.tbl" ftype="txt"/>
            <output name="annotated">
                <assert_contents>
                    <has_text_matching expression="\tproduct\ttriose-phosphate isomerase\n\t+EC_number\t5\.3\.1\.1"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Adds the calls to the coding sequences of a genome's five-column feature table, for submission to
NCBI. A protein is found by its protein_id or locus_tag.

The output is the same **feature table**. A coding sequence with no EC_number gains the calls, and a
hypothetical protein also gains a product name. Numbers and names that were there stay.
    ]]></help>
    <expand macro="citations"/>
</tool>
