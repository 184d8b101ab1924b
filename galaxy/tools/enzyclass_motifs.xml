<tool id="enzyclass_motifs" name="enzyclass motifs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>shows the motifs that N-to-1 networks use</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="motifs"/>
    <command><![CDATA[
enzyclass-motifs '$profiles' --out results --per-class $per_class @THREADS@ @MODEL@
    ]]></command>
    <inputs>
        <expand macro="profiles" label="Profiles of the enzymes to mine"/>
        <expand macro="model"/>
        <param argument="--per-class" type="integer" value="3" min="1" label="Motifs for each class"/>
    </inputs>
    <outputs>
        <data name="table" format="tsv" from_work_dir="results/motifs.tsv" label="${tool.name} on ${on_string}: motifs"/>
        <data name="meme" format="txt" from_work_dir="results/motifs.meme" label="${tool.name} on ${on_string}: MEME format"/>
        <data name="report" format="html" from_work_dir="results/report.html" label="${tool.name} on ${on_string}: logos"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="profiles" value="query.profiles" ftype="safetensors"/>
            <conditional name="model">
                <param name="source" value="installed"/>
                <param name="entry" value="test_model"/>
            </conditional>
            <output name="table">
                <assert_contents>
                    <has_line_matching expression="class5_1\t5\.-\.-\.-\t1\t[A-Zx]{11}\t1\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Finds the stretches of profile that most raise each class's probability, and groups those alike.

- **Motifs**: motif, ec (the class), rank, consensus, proteins (how many have it) and log_odds (what
  one occurrence adds).
- **MEME format**: their frequency matrices.
- **Logos**: a page of sequence logos.
    ]]></help>
    <expand macro="citations"/>
</tool>
