#include <iostream>
#include <map>
#include <utility>

#include "command/json.h"
#include "inspect_report.h"
#include "names.h"

namespace cuda_arch_auto {
namespace {

// Every image of the binary, whatever its module.
Json images_of(const Binary& binary) {
  std::map<std::pair<Image, bool>, std::uint64_t> counts;
  for (const ModuleGroup& group : binary.groups) {
    for (const auto& [image, count] : group.code) {
      Image stored_anyhow = image;
      stored_anyhow.compression = Compression::none;
      stored_anyhow.is_concatenated = false;
      if (image.kind != Kind::ptx) { stored_anyhow.major = stored_anyhow.minor = 0; }
      counts[{stored_anyhow, group.linkage == Linkage::relocatable}] += count * group.count;
    }
  }
  Json images = Json::array();
  for (const auto& [key, count] : counts) {
    const auto& [image, is_relocatable] = key;
    images.push_back({{"kind", name_of(image.kind)},
                      {"name", name_of(image)},
                      {"ptx_version", image.kind == Kind::ptx ? version_of(image) : ""},
                      {"relocatable", is_relocatable},
                      {"count", count}});
  }
  return images;
}

Json to_json(const ModuleGroup& group) {
  return {{"code", names_in(group.code)}, {"linkage", name_of(group.linkage)}, {"content", name_of(group.content)},
          {"count", group.count},         {"example", group.example},          {"allowed", group.is_allowed}};
}

Json to_json(const BinaryVerdict& verdict) {
  Json findings = Json::array();
  for (const Finding& finding : verdict.findings) {
    findings.push_back({{"modules", finding.group}, {"verdict", name_of(finding.verdict)}, {"reason", finding.reason}});
  }
  return {{"verdict", name_of(verdict.verdict)}, {"findings", findings}};
}

Json to_json(const BinaryReport& report) {
  Json binary = {{"name", report.binary->name},
                 {"loaded_by", report.binary->loaded_by},
                 {"images", images_of(*report.binary)},
                 {"modules", Json::array()},
                 {"verdicts", Json::array()}};
  for (const ModuleGroup& group : report.binary->groups) { binary["modules"].push_back(to_json(group)); }
  for (const BinaryVerdict& verdict : report.verdicts) { binary["verdicts"].push_back(to_json(verdict)); }
  return binary;
}

Json to_json(const LibraryReport& report) {
  return {{"name", report.library->name},
          {"path", report.library->path.u8string()},
          {"loaded_by", report.library->needed_by.u8string()},
          {"verdict", report.verdict ? name_of(*report.verdict) : ""},
          {"reason", report.reason}};
}

Json to_json(const FileReport& report) {
  Json file = {{"path", report.path},       {"errors", report.errors},
               {"verdicts", Json::array()}, {"rebuild_with", report.rebuild_with},
               {"advice", report.advice},   {"libraries", Json::array()},
               {"binaries", Json::array()}};
  for (const Verdict verdict : report.verdicts) { file["verdicts"].push_back(name_of(verdict)); }
  for (const BinaryReport& binary : report.binaries) { file["binaries"].push_back(to_json(binary)); }
  for (const LibraryReport& library : report.libraries) { file["libraries"].push_back(to_json(library)); }
  return file;
}

}  // namespace

void print_json(const InspectReport& report) {
  Json document = {{"format", 1}, {"gpus", Json::array()}, {"files", Json::array()}};
  for (const Gpu& gpu : report.gpus) {
    document["gpus"].push_back(
        {{"label", gpu.label}, {"compute_capability", gpu.compute_capability}, {"driver_cuda", gpu.driver_cuda}});
  }
  for (const FileReport& file : report.files) { document["files"].push_back(to_json(file)); }
  std::cout << to_text(document) << '\n';
}

}  // namespace cuda_arch_auto
