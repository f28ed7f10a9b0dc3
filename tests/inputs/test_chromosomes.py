import pytest

from loop_weaver.inputs.chromosomes import Chromosomes

ASSEMBLIES = {
    "UCSC": (
        "chr1 chr2A chrX chrY",
        "chrM chrEBV chrUn_gl000220 chr1_gl000191_random chr6_cox_hap2 chr1_KI270762v1_alt "
        "chr1_KN196472v1_fix chrUn_JTFH01000001v1_decoy HLA-A*01:01:01:01 chrUn",
    ),
    "Ensembl": ("1 19 X", "MT GL456210.1 JH584295.1 KI270728.1 hs37d5 CHR_HG107_PATCH NC_007605"),
    "RefSeq": ("NC_000001.11 NC_000023.11", "NC_012920.1 NT_187361.1 NW_025791756.1"),
    "fly": ("2L 3R 4 X", "mitochondrion_genome 211000022278279 Unmapped_Scaffold_8 rDNA"),
    "worm": ("I IV X", "MtDNA"),
    "plant": ("Chr1 Chr5", "ChrM Mt Pt scaffold_12"),
    "bird": ("1 4A Z W LGE22", "AADN05000001.1"),
    "cat and frog": ("A1 F2 chr9_10L", "KZ150001.1"),
    "scaffolds only": ("scaffold_1 scaffold_2 NW_0001.1 contig7", "MT"),
    "mostly scaffolds": ("chr1 chrUn_1 chrUn_2", "chrM"),
}


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_only_chromosomes_are_kept(assembly):
    kept, others = (names.split() for names in ASSEMBLIES[assembly])
    sizes = Chromosomes(dict.fromkeys(others, 20_000) | dict.fromkeys(kept, 20_000_000)).sizes
    assert list(sizes) == kept
    assert Chromosomes(sizes).sizes == sizes


def test_other_spellings_resolve():
    ucsc = Chromosomes({"chr1": 900, "chrX": 800, "chrM": 16})
    assert [ucsc.resolve(x) for x in ["1", "Chr1", "x", "MT", "2"]] == [
        "chr1", "chr1", "chrX", None, None,
    ]  # fmt: skip
    assert ucsc.in_assembly("MT") == "chrM"
    assert Chromosomes({"1": 900}).resolve("chr1") == "1"
