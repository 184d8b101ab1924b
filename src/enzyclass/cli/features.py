"""The stages that compute features. Each imports only what it needs."""

from argparse import Namespace

from enzyclass.cli.sources import sources_of
from enzyclass.io.inputs import read_records
from enzyclass.io.profiles import read_profiles, write_profiles
from enzyclass.io.sequences import Record


def _usable(arguments: Namespace) -> list[Record]:
    return [record for record in read_records(arguments.input) if not record.skipped]


def run_index(arguments: Namespace) -> None:
    from enzyclass.profiles.database import build_index

    build_index(arguments.database, arguments.engine, arguments.out, arguments.threads)


def run_profile(arguments: Namespace) -> None:
    from enzyclass.features import profile_features

    with profile_features(sources_of(arguments)) as features:
        write_profiles(arguments.out, features.profiles(_usable(arguments)))


def run_secondary(arguments: Namespace) -> None:
    from threadpoolctl import threadpool_limits

    from enzyclass.io.secondary import write_porter, write_table
    from enzyclass.secondary.model import SecondaryModel

    profiles = read_profiles(arguments.profiles).items
    with threadpool_limits(1):
        states = SecondaryModel.load(arguments.model).predict(profiles)
    write_table(arguments.out, profiles, states)
    if arguments.ss3_dir:
        write_porter(arguments.ss3_dir, profiles, states)


def run_descriptors(arguments: Namespace) -> None:
    from enzyclass.bayes.source import DescriptorSource
    from enzyclass.io.descriptors import write_descriptors, write_residue_table

    records = read_records(arguments.input, atoms=True)
    chains = list(DescriptorSource(sources_of(arguments)).each(records))
    write_descriptors(arguments.out, chains)
    if arguments.tsv:
        write_residue_table(arguments.tsv, chains)


def run_embed(arguments: Namespace) -> None:
    from enzyclass.esm.encoder import Encoder
    from enzyclass.esm.vectors import embed_to_file

    sequences = [record.sequence for record in _usable(arguments)]
    embed_to_file(arguments.out, sequences, Encoder.load(arguments.encoder), arguments.threads)


def run_motifs(arguments: Namespace) -> None:
    from enzyclass.features import profile_features
    from enzyclass.nto1.model import Nto1Model
    from enzyclass.nto1.motifs import mine
    from enzyclass.prediction import choose_model
    from enzyclass.report.motifs import write_motifs

    model = Nto1Model(choose_model("nto1", arguments.model, None))
    profiles = read_profiles(arguments.profiles).items
    records = [Record(profile.id, profile.sequence) for profile in profiles]
    with profile_features(sources_of(arguments)) as features:
        states = features.secondary(records, profiles, model.settings.encoding)
    write_motifs(
        arguments.out, mine(model, profiles, states, arguments.per_class, arguments.threads)
    )
