// Goes through the files under a directory, following links.
#pragma once

#include <functional>
#include <string>

namespace cuda_arch_auto {

struct FolderVisitor {
  // For each regular file. Files that are reached without a link come first.
  std::function<void(const std::string& path)> file;
  std::function<void(const std::string& path, const std::string& cause)> error;
};

// Each directory is entered once, however many links lead to it.
void walk_folder(const std::string& folder, const FolderVisitor& visit);

}  // namespace cuda_arch_auto
