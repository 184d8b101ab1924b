<tool id="enzyclass_profile" name="enzyclass profile" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>computes sequence profiles</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="profile"/>
    <command><![CDATA[
enzyclass-profile '$proteins' --out profiles @THREADS@ @SEARCH@
    ]]></command>
    <inputs>
        <param name="proteins" type="data" format="fasta,fasta.gz" label="Proteins"/>
        <section name="search" title="Profile search" expanded="true">
            <expand macro="search"/>
        </section>
    </inputs>
    <outputs>
        <data name="profiles" format="safetensors" from_work_dir="profiles" label="${tool.name} on ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="proteins" value="query.faa" ftype="fasta"/>
            <section name="search">
                <conditional name="database">
                    <param name="source" value="installed"/>
                    <param name="entry" value="test_database"/>
                </conditional>
            </section>
            <output name="profiles">
                <assert_contents>
                    <has_size min="10416" max="12000"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Searches a database for each protein, in three rounds. The **profiles** hold 21 numbers a residue:
the frequencies of the amino acids and of gaps in its alignment column. They are binary, and are
input to the other enzyclass tools.
    ]]></help>
    <expand macro="citations"/>
</tool>
