#include "layers.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bounds.h"
#include "bytes.h"

namespace cuda_arch_auto {
namespace {

using nlohmann::json;

constexpr std::size_t kLargestManifest = kMiB;

std::string normal(std::string_view path) {
  while (starts_with(path, "./") || starts_with(path, "/")) { path.remove_prefix(1); }
  return std::string(path);
}

std::size_t hash_of(std::string_view path) { return std::hash<std::string>()(normal(path)); }

// Docker's manifest has the paths of its "Layers", and OCI's the digests of its "layers".
std::vector<std::string> layers_in(const json& image, const std::string& folder) {
  std::vector<std::string> layers;
  const auto listed = image.find(image.contains("Layers") ? "Layers" : "layers");
  if (listed == image.end()) { return layers; }
  for (const json& layer : *listed) {
    if (layer.is_string()) {
      layers.push_back(folder + layer.get<std::string>());
    } else if (layer.contains("digest") && layer["digest"].is_string()) {
      std::string digest = layer["digest"];
      std::replace(digest.begin(), digest.end(), ':', '/');
      layers.push_back(folder + "blobs/" += digest);
    }
  }
  return layers;
}

}  // namespace

void Layers::add_member(const std::string& archive, const std::string& name, Input& member) {
  archives_[archive].members.insert(hash_of(name));
  const std::string path = normal(name);
  if ((path == "manifest.json" || starts_with(path, "blobs/sha")) &&
      (member.view(0, 1) == "[" || member.view(0, 1) == "{")) {
    add_manifest(archive + "!" + name.substr(0, name.size() - path.size()), member.view(0, kLargestManifest));
  }
}

void Layers::add_manifest(const std::string& folder, std::string_view text) {
  const json manifest = json::parse(text, nullptr, false);
  const auto add = [&](const json& image) {
    if (auto layers = layers_in(image, folder); !layers.empty()) {
      kLayers.check(layer_count_ += layers.size());
      images_.push_back(std::move(layers));
    }
  };
  if (manifest.is_array()) {
    std::for_each(manifest.begin(), manifest.end(), add);
  } else {
    add(manifest);
  }
}

void Layers::add_hard_link(const std::string& archive, const std::string& target) {
  archives_[archive].link_targets.insert(hash_of(target));
}

// A file named .wh.NAME deletes NAME, and one named .wh..wh..opq empties its folder.
bool Layers::hides(const std::string& layer, const std::string& path) const {
  const auto archive = archives_.find(layer);
  if (archive == archives_.end()) { return false; }
  const auto has = [&](const std::string& name) { return archive->second.members.count(hash_of(name)) > 0; };
  for (std::size_t start = 0; start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string whiteout = path.substr(0, start) + ".wh.";
    if (has(whiteout + ".wh..opq") || has(whiteout + path.substr(start, end - start))) { return true; }
    start = end + 1;
  }
  return has(path);
}

bool Layers::is_gone(const std::string& name) const {
  bool is_in_a_layer = false;
  for (const auto& layers : images_) {
    const auto own = std::find_if(layers.rbegin(), layers.rend(), [&](const std::string& layer) {
      return starts_with(name, layer + "!") && archives_.count(layer) > 0;
    });
    if (own == layers.rend()) { continue; }
    const std::size_t start = own->size() + 1;
    const std::string path = normal(name.substr(start, name.find('!', start) - start));
    // A hard link keeps the file under another name.
    if (path.size() > kLongestPath || archives_.at(*own).link_targets.count(hash_of(path)) > 0 ||
        std::none_of(layers.rbegin(), own, [&](const auto& later) { return hides(later, path); })) {
      return false;
    }
    is_in_a_layer = true;
  }
  return is_in_a_layer;
}

}  // namespace cuda_arch_auto
