# Product names. A pattern matches the start of a name in lower case, without the fillers of decide/GpuNames.cmake.
# The first match counts. A row with "?" is ambiguous, and its last cell says what to write.
# Source: NVIDIA's lists of CUDA GPUs, current and legacy. The CMP cards and the Quadro M3000M to
# M5500 have the capability of their chips.

# gersemi: off
_cuda_arch_auto_table(
  products COLUMNS example capability pattern instead
  ROWS
    "RTX PRO 6000     | 120 | rtx pro [1-6][05]00d?( blackwell)?|rtx pro 500( blackwell)?|rtx 6000d | -"
    "RTX 6000 Ada     | 89  | rtx ([1-6][05]00|500|5880) ada|rtx 3050 a | -"
    "Quadro RTX 6000  | 75  | quadro rtx [3-8]000|rtx 8000|grid rtx [68]000p? | -"
    "RTX 6000         | ?   | rtx [2-6][05]00 | the full name: Quadro RTX (7.5), RTX A (8.6), RTX ... Ada (8.9) or RTX PRO (12.0)"
    "RTX A6000        | 86  | (rtx |quadro )?a[1-6][05]00|rtx a[45]00 | -"
    "RTX 5090         | 120 | rtx 50[5-9]0d? | -"
    "RTX 4090         | 89  | rtx 40[5-9]0d? | -"
    "RTX 3090         | 86  | rtx (30[5-9]0|2050)|mx ?570( a)?|cmp [79]0hx | -"
    "RTX 2080         | 75  | rtx 20[678]0|gtx 16[356]0|titan rtx|mx ?[45]50|cmp [345]0hx | -"
    "TITAN V          | 70  | titan v|cmp 100[- ]2[01]0 | -"
    "GTX TITAN X      | 52  | gtx titan x | -"
    "TITAN Xp         | 61  | titan xp|titan x( pascal)? | -"
    "GTX TITAN Black  | 35  | (gtx )?titan (black|z)|gtx titan|gtx 780 | -"
    "GTX 1080         | 61  | gtx 10[5-8]0|gt 10[13]0|mx ?(150|[23][35]0)|p10[246]( 090| 10[01])? | -"
    "GTX 750          | 50  | gtx (745|750|850m|950m|960m)|(quadro )?k(620m?|1200|2200m?)|m10 | -"
    "GeForce 940MX    | 50  | [89][34]0m|[89]45m|9[234]0mx|mx ?1[13]0|(quadro )?m(500m|520|600m|620|1000m|1200|2000m) | -"
    "GTX 980          | 52  | gtx (9[5-8]0|965m|9[78]0m) | -"
    "GTX 680          | 30  | gtx (6[5-9]0|7[67]0)|gt [67]50m|k10(.g[12].8gb)?|grid k(1|2|340|520) | -"
    "Quadro K4000     | 30  | (quadro )?k(420|600|2000d?|4000|4200|5000|[1-5][01]00m)|gtx (6[68]0m|7[678]0m|765m|8[78]0m) | -"
    "GTX 580          | 20  | gtx (465|4[78]0|5[789]0)|[cm]20(50|70|75|90) | -"
    "GTX 460          | 21  | gtx (460|550|560)|gt 6[12]0 | -"
    "GT 730           | ?   | gt (640|730) | its capability, 2.1 or 3.5: both were sold under this name"
    "GTX 860M         | ?   | gtx 860m | its capability, 3.0 or 5.0: both were sold under this name"
    "Tesla K40        | 35  | k[24]0[cmstx]?m?|(quadro )?k(5200|6000|[56]10m)|gt 7[12]0|920m | -"
    "Tesla K80        | 37  | k80 | -"
    "Tesla M60        | 52  | m(4|6|40|60)|(quadro )?m([2456]000|2200|[345]000m|5500m?) | -"
    "Tesla P100       | 60  | p100[cx]?|(quadro )?gp100 | -"
    "Tesla P40        | 61  | p(4|6|40)|(quadro )?p(400|[56][02]0|[2-5]200|[1-6]000) | -"
    "V100             | 70  | v100(s|l|x|dx?)?|(quadro )?gv100 | -"
    "Jetson Thor      | 110 | (jetson )?(agx )?(thor( t[45]000)?|t[45]000) | -"
    "T4               | 75  | t4g?|(quadro )?t(400|500|550|600|1000|1200|2000) | -"
    "A100             | 80  | a([18]00d?x?|30x?)|cmp 170hx | -"
    "A10              | 86  | a(2|10[gm]?|16|40) | -"
    "L40S             | 89  | l(2|4|20|40[sg]?) | -"
    "H100             | 90  | h(20|200x?|[18]00(l|xm)?)|gh200 | -"
    "B200             | 100 | b100|g?b200|b200x | -"
    "B300             | 103 | g?b300 | -"
    "GB10             | 121 | gb10|dgx spark | -"
    "Jetson Orin      | 87  | (jetson )?(agx )?orin( nx| nano)? | -"
    "Jetson Xavier    | 72  | (jetson )?(agx )?xavier( nx)? | -"
    "Jetson TX2       | 62  | (jetson )?tx2( nx)?|tegra x2 | -"
    "Jetson Nano      | 53  | jetson nano|(jetson )?tx1|tegra x1 | -"
    "Jetson TK1       | 32  | (jetson )?tk1|tegra k1 | -"
)
# gersemi: on
