// Stands in for sources that are left out, since CMake refuses a target that has none.
