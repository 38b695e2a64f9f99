// A saved container image is an archive of layers, and a later layer can replace or delete the
// files of an earlier one. The rules are those of the OCI Image Format Specification.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "input.h"

namespace cuda_arch_auto {

// The manifest can come last, so this is told of every archive. Names are those of a Binary.
class Layers {
 public:
  // Reads the member if it is a manifest.
  void add_member(const std::string& archive, const std::string& name, Input& member);
  void add_hard_link(const std::string& archive, const std::string& target);

  // Whether the file is in a layer, and in none of the images that are made of that layer.
  bool is_gone(const std::string& name) const;

 private:
  struct Archive {
    // Hashes, as an image can hold a million names.
    std::set<std::size_t> members;
    std::set<std::size_t> link_targets;
  };

  void add_manifest(const std::string& folder, std::string_view text);
  bool hides(const std::string& layer, const std::string& path) const;

  std::map<std::string, Archive> archives_;
  // Each is its layers, from the lowest.
  std::vector<std::vector<std::string>> images_;
  std::size_t layer_count_ = 0;
};

}  // namespace cuda_arch_auto
