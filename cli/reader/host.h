// The environment and the files of the machine that the command runs on. All text is UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_arch_auto {

inline constexpr bool kIsWindows = std::filesystem::path::preferred_separator == '\\';
inline constexpr const char* kPathSeparators = kIsWindows ? ";" : ":";

// Empty if it is not set.
std::string environment_variable(const char* name);

// The parts between any of the `separators`, empty ones included. An empty text has none.
std::vector<std::string> split(std::string_view text, std::string_view separators);

std::string lower_case(std::string text);

// These take a path that cannot be reached for one that does not exist.
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);
std::vector<std::filesystem::path> children_of(const std::filesystem::path& folder);
std::vector<std::string> lines_of(const std::filesystem::path& file);

// With every link followed, or as it is if that fails.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace cuda_arch_auto
