# Tables of facts. A row is one string of cells set apart by " | ". The first is its key, and "-" is an empty one.

function(_cuda_arch_auto_table table)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COLUMNS;ROWS")
  set_property(GLOBAL PROPERTY _cuda_arch_auto.columns.${table} "${arg_COLUMNS}")
  set_property(GLOBAL PROPERTY _cuda_arch_auto.rows.${table} "${arg_ROWS}")
endfunction()

# The keys of <table>, in its order.
function(_cuda_arch_auto_keys out table)
  get_property(rows GLOBAL PROPERTY _cuda_arch_auto.rows.${table})
  list(TRANSFORM rows REPLACE " +\\| .*" "")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# The row of <table> with <key>, as a record of its columns. All are empty if there is no such row.
function(_cuda_arch_auto_row record table key)
  get_property(rows GLOBAL PROPERTY _cuda_arch_auto.rows.${table})
  get_property(columns GLOBAL PROPERTY _cuda_arch_auto.columns.${table})
  string(REGEX REPLACE "[^A-Za-z0-9_ ]" "\\\\\\0" key "${key}")
  list(FILTER rows INCLUDE REGEX "^${key} +\\| ")
  string(REGEX REPLACE " +\\| +" ";" cells "${rows}")
  list(TRANSFORM cells REPLACE "^-$" "")
  foreach(column _cuda_arch_auto_cell IN ZIP_LISTS columns cells)
    set(${record}.${column} "${_cuda_arch_auto_cell}" PARENT_SCOPE)
  endforeach()
endfunction()
