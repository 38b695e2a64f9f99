#include "host.h"

#include <uv.h>

#include <algorithm>
#include <fstream>

namespace cuda_arch_auto {

namespace fs = std::filesystem;

std::string environment_variable(const char* name) {
  std::string value(1, '\0');
  std::size_t size = value.size();
  int status = uv_os_getenv(name, value.data(), &size);
  if (status == UV_ENOBUFS) {
    value.resize(size);
    status = uv_os_getenv(name, value.data(), &size);
  }
  value.resize(status == 0 ? size : 0);
  return value;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::vector<fs::path> children_of(const fs::path& folder) {
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end; each.increment(error)) {
    children.push_back(each->path());
  }
  std::sort(children.begin(), children.end());
  return children;
}

std::vector<std::string> lines_of(const fs::path& file) {
  std::vector<std::string> lines;
  if (is_file(file)) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
      lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
    }
  }
  return lines;
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real;
}

}  // namespace cuda_arch_auto
