"""What a list means, in each spelling."""

import random

import pytest

from decide.rules import case, plan, plan_all

PORTABLE = "75-real;80-real;90-real;100-real;120"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("native", PORTABLE),
        (" Portable ", PORTABLE),
        ("all-major", "75-real;80-real;90-real;100-real;110-real;120"),
        ("off", "OFF"),
        ("120;86-real;100f;90a;80-virtual", "80-virtual;86-real;90a;100f;120"),
        ("8.6 SM_89,9.0a", "86-real;89-real;90a-real"),
        ("12.0;12.1+PTX", "120-real;121"),
        ("8.6 + ptx", "86"),
        ("compute_86", "86-virtual"),
        ("compute_86,sm_86;compute_90,sm_90", "86;90"),
        ("86;86-real;8.6", "86"),
        ('"8.0";"8.6"', "80-real;86-real"),
        ("[80, 86]", "80;86"),
        ("80\\;86", "80;86"),
        ("80\r\n86\r\n", "80;86"),
        ("80\u00a086\t89", "80;86;89"),
        ("Ampere", "80-real;86"),
        ("Ada Lovelace, turing", "75-real;89"),
        ("Blackwell", "100-real;103-real;120-real;121"),
        ("A100 H100", "80-real;90"),
        ("T4;90-real", "75;90-real"),
        ("rtx4090", "89"),
        ("RTX 3090 Ampere", "86"),
        ("A100 (Ampere architecture); RTX 4090 Ada Lovelace", "80-real;89"),
        ("RTX 3090, Ampere", "80-real;86"),
        ("H100 Ampere", "80-real;86-real;90"),
    ],
)
def test_spelling(text, expected):
    result = plan(text)
    assert (result.refusal, result.list) == ("", expected)


NAMES = {
    "20": ["Tesla C2075", "Tesla M2090", "GeForce GTX 580", "GeForce GTX 560 Ti"],
    "30": ["GeForce GTX 680", "GeForce GT 650M", "Tesla K10.G2.8GB", "GRID K520"],
    "35": ["Tesla K40c", "Tesla K20Xm", "GeForce GTX TITAN Black", "GeForce GTX TITAN"],
    "37": ["Tesla K80"],
    "50": ["GeForce GTX 750 Ti", "Quadro K2200", "GeForce GTX 960M", "GeForce 940MX"],
    "52": ["GeForce GTX TITAN X", "Tesla M40 24GB", "GeForce GTX 980 Ti"],
    "53": ["NVIDIA Tegra X1", "Jetson Nano"],
    "60": ["Tesla P100-PCIE-16GB", "Quadro GP100"],
    "61": ["TITAN X (Pascal)", "NVIDIA TITAN Xp", "NVIDIA GeForce GTX 1060 6GB", "Tesla P4"],
    "70": ["Tesla V100-SXM2-32GB", "Tesla V100S-PCIE-32GB", "NVIDIA TITAN V"],
    "75": ["Tesla T4", "Quadro RTX 6000", "NVIDIA GeForce RTX 2070 SUPER", "NVIDIA T1000 8GB"],
    "80": ["NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe MIG 1g.10gb", "NVIDIA A30"],
    "86": ["NVIDIA A10G", "NVIDIA RTX A6000", "NVIDIA GeForce RTX 3080 Ti Laptop GPU"],
    "87": ["Orin (nvgpu)", "Jetson Orin Nano"],
    "89": ["NVIDIA L40S", "NVIDIA RTX 6000 Ada Generation", "NVIDIA RTX 4000 SFF Ada Generation"],
    "90": ["NVIDIA H100 80GB HBM3", "NVIDIA H200 NVL", "NVIDIA GH200 480GB", "NVIDIA H20-3e"],
    "100": ["NVIDIA B200", "NVIDIA GB200"],
    "103": ["NVIDIA B300 SXM6 AC"],
    "120": ["NVIDIA GeForce RTX 5090 D", "NVIDIA RTX PRO 6000 Blackwell Server Edition"],
    "121": ["NVIDIA GB10", "DGX Spark"],
}


VIRTUAL_LAPTOP_AND_MINING = {
    "50": ["GRID M10-1B", "Quadro M1000M", "Quadro M2000M", "Quadro K2200M"],
    "52": ["GRID M60-8Q", "Quadro M2200", "Quadro M3000M", "Quadro M5000M", "Quadro M2000"],
    "60": ["GRID P100X-16Q"],
    "61": ["GRID P40-2B4", "P106-100", "NVIDIA P102-100", "GTX1080Ti", "GeForce MX250"],
    "70": ["GRID V100DX-32C", "NVIDIA CMP 100-210"],
    "75": ["GRID T4-16Q", "GRID RTX6000P-24Q", "NVIDIA CMP 40HX", "NVIDIA T550 Laptop GPU"],
    "80": ["GRID A100D-1-10C", "GRID A100-1-5CME", "NVIDIA CMP 170HX"],
    "86": ["NVIDIA A10-24Q", "NVIDIA RTXA6000-48Q", "NVIDIA A16-1A", "NVIDIA CMP 90HX"],
    "89": ["NVIDIA L40S-48Q", "NVIDIA RTX6000-Ada-48Q", "NVIDIA GeForce RTX 3050 A Laptop GPU"],
    "90": ["NVIDIA H100XM-80C", "NVIDIA H100L-94C"],
    "120": ["NVIDIA RTX Pro 6000 Blackwell DC-96Q"],
}


@pytest.mark.parametrize("table", [NAMES, VIRTUAL_LAPTOP_AND_MINING], ids=["usual", "others"])
def test_names_as_nvidia_smi_prints_them(table):
    pairs = [(name, number) for number, names in table.items() for name in names]
    results = plan_all([case(name, offers=" ".join(NAMES)) for name, _ in pairs])
    assert [
        (name, r.list or r.refusal) for (name, _), r in zip(pairs, results, strict=True)
    ] == pairs


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("8", ["8.0"]),
        ("12", ["12.0"]),
        ("6.8", ["no compute capability 6.8", "6.2, 7.0"]),
        ("86a", ["8.6a", "8.6"]),
        ("Amper", ["Ampere"]),
        ("protable", ["portable"]),
        ("86-rael", ["86-real"]),
        ("RTX 6000", ["Quadro", "Ada", "PRO"]),
        ("RTX 4900", ["RTX 4090"]),
        ("GTX 860M", ["3.0 or 5.0"]),
        ("CMP 60HX", ["not an architecture"]),
        ("GRID Z9-8Q", ["not an architecture"]),
        ("OFF;80", ["OFF"]),
        ("100;100f", ["100 and 100f"]),
        ("sm_35", ["35", "11.8"]),
        ("101", ["12.9", "110"]),
        ("107", ["13.4"]),
        (";,", ["no architecture"]),
        ("80," * 2000, ["limit is 4096"]),
        ("compute_No CUDA Devices found.", ["not an architecture"]),
        ('80;$(touch x)"${PATH}[', ["not an architecture"]),
    ],
)
def test_bad_list_is_refused_with_the_nearest_forms(text, phrases):
    refusal = plan(text).refusal
    assert all(phrase in refusal for phrase in phrases), refusal


def test_order_case_and_separators_do_not_matter():
    rng = random.Random(4)
    items = ["8.6", "sm_80", "compute_75", "9.0a+PTX", "120f-real", "H100", "RTX 4090", "Turing"]
    clean, messy = [], []
    for _ in range(60):
        chosen = rng.sample(items, rng.randint(1, 5))
        clean.append(case(";".join(sorted(chosen))))
        spelt = [rng.choice([str.upper, str.lower])(item) for item in chosen]
        messy.append(case("".join(x + rng.choice([";", ",", " ", " , ", "\n"]) for x in spelt)))
    for one, other in zip(plan_all(clean), plan_all(messy), strict=True):
        assert one.list
        assert (one.list, one.refusal) == (other.list, other.refusal)
