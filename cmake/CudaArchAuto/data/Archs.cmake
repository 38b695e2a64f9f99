# Every compute capability, and the CUDA releases that build for it. These rows serve advice and
# names: what a toolkit can do is asked of the toolkit.
# Sources: `nvcc --help` of 11.2 to 13.2, and NVIDIA's release notes for the others.

# gersemi: off
_cuda_arch_auto_table(
  archs COLUMNS number first last family tegra other_name
  ROWS
    "20  | 8.0  | 8.0  | Fermi     | -   | -"
    "21  | 8.0  | 8.0  | Fermi     | -   | -"
    "30  | 8.0  | 10.2 | Kepler    | -   | -"
    "32  | 8.0  | 10.2 | Kepler    | yes | -"
    "35  | 8.0  | 11.8 | Kepler    | -   | -"
    "37  | 8.0  | 11.8 | Kepler    | -   | -"
    "50  | 8.0  | 12.9 | Maxwell   | -   | -"
    "52  | 8.0  | 12.9 | Maxwell   | -   | -"
    "53  | 8.0  | 12.9 | Maxwell   | yes | -"
    "60  | 8.0  | 12.9 | Pascal    | -   | -"
    "61  | 8.0  | 12.9 | Pascal    | -   | -"
    "62  | 8.0  | 12.9 | Pascal    | yes | -"
    "70  | 9.0  | 12.9 | Volta     | -   | -"
    "72  | 9.1  | 12.9 | Volta     | yes | -"
    "75  | 10.0 | -    | Turing    | -   | -"
    "80  | 11.0 | -    | Ampere    | -   | -"
    "86  | 11.1 | -    | Ampere    | -   | -"
    "87  | 11.4 | -    | Ampere    | yes | -"
    "88  | 13.0 | -    | Ampere    | yes | -"
    "89  | 11.8 | -    | Ada       | -   | -"
    "90  | 11.8 | -    | Hopper    | -   | -"
    "100 | 12.8 | -    | Blackwell | -   | -"
    "101 | 12.8 | 12.9 | Blackwell | yes | 110"
    "103 | 12.9 | -    | Blackwell | -   | -"
    "107 | 13.4 | -    | Rubin     | -   | -"
    "110 | 13.0 | -    | Blackwell | yes | 101"
    "120 | 12.8 | -    | Blackwell | -   | -"
    "121 | 12.9 | -    | Blackwell | -   | -"
)

# Each suffix, the lowest capability that takes it, and the first release that has it.
_cuda_arch_auto_table(
  suffixes COLUMNS suffix lowest first
  ROWS
    "a | 90  | 12.0"
    "f | 100 | 12.9"
)
# gersemi: on
