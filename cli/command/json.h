#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace cuda_arch_auto {

// Keys keep their order, so that a document reads from the top.
using Json = nlohmann::ordered_json;

// File names need not be UTF-8. Bytes that are not become U+FFFD.
inline std::string to_text(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace); }

}  // namespace cuda_arch_auto
