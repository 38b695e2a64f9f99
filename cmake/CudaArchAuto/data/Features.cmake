# What device code can require. `archs` lists alternatives: "61+" is every arch from 61 on, and "from" gives the first
# toolkit. `separable_before` is the release from which the feature works without separable compilation.
# Source: ptxas and the headers of the real toolkits; the tests compile a snippet for each row.

# gersemi: off
_cuda_arch_auto_table(
  features COLUMNS name separable_before archs
  ROWS
    "printf              | -     | 20+ from 8.0"
    "assert              | -     | 20+ from 8.0"
    "atomic_add_float    | -     | 20+ from 8.0"
    "atomic_add_double   | -     | 60+ from 8.0"
    "atomic_add_half2    | -     | 60+ from 10.0"
    "half2               | -     | 53+ from 8.0"
    "bf16                | -     | 80+ from 11.0"
    "fp8                 | -     | 89+ from 12.1, 90+ from 11.8"
    "simd_video          | -     | 30+ from 8.0"
    "dp4a                | -     | 61+ from 8.0"
    "managed_memory      | -     | 30+ from 8.0"
    "dynamic_parallelism | never | 35+ from 8.0"
    "grid_sync           | 11.0  | 60+ from 9.0"
    "wmma                | -     | 70+ from 9.0"
    "cp_async            | -     | 80+ from 11.0"
    "clusters            | -     | 90+ from 11.8"
    "tma                 | -     | 90+ from 12.0"
    "wgmma               | -     | 90a from 12.0"
    "tcgen05             | -     | 100a 100f 101a 101f 103a 103f 107a 107f 110a 110f from 12.8"
    "block_scaled_mma    | -     | 120a 120f 121a 121f from 12.8"
)
# gersemi: on
