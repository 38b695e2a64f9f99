#include <algorithm>
#include <cstddef>
#include <utility>

#include "command/query.h"
#include "command/terminal.h"
#include "probe/findings.h"

namespace cuda_arch_auto {
namespace {

std::string name_nodes(std::vector<std::string> nodes) {
  constexpr std::size_t kMostNamed = 20;
  const std::size_t count = nodes.size();
  nodes.resize(std::min(count, kMostNamed));
  return join(nodes, ", ") + (count > kMostNamed ? " and " + std::to_string(count - kMostNamed) + " more" : "");
}

std::pair<int, int> release(const std::string& version) {
  return {std::stoi(version), std::stoi(version.substr(version.find('.') + 1))};
}

// Each kind of GPU is listed once, and the driver is the oldest.
void merge(Json& devices, std::string& driver, const Json& file) {
  for (const Json& device : file.at("devices")) {
    if (std::find(devices.begin(), devices.end(), device) == devices.end()) { devices.push_back(device); }
  }
  const std::string version = file.value("driver_cuda", "");
  if (!version.empty() && (driver.empty() || release(version) < release(driver))) { driver = version; }
}

}  // namespace

Findings probe_slurm(const std::string& partition) {
  const Json cluster = ask_modules("Slurm", {{"machines", ""}, {"partition", partition}});
  Findings findings{{{"format", 1}}, {}, {}};
  Json devices = Json::array();
  std::string driver;
  for (const Json& kind : cluster.at("kinds")) {
    const Json& reply = kind.at("reply");
    const std::string down = name_nodes(kind.at("down"));
    if (kind.at("up").empty()) {
      findings.errors.push_back("cannot probe " + down + ": down or drained.");
      continue;
    }
    if (reply.is_null() || reply.at("status") != "ok") {
      const std::string cause = reply.is_null() ? kind.at("refusal") : reply.at("trouble");
      findings.errors.push_back("cannot probe " + name_nodes(kind.at("up")) + ".\n" + cause);
    } else {
      merge(devices, driver, reply.at("file"));
    }
    if (!down.empty()) {
      findings.notes.push_back("down or drained, and taken to be like " + kind.at("up").front().get<std::string>() +
                               ": " + down);
    }
  }
  if (!driver.empty()) { findings.file["driver_cuda"] = driver; }
  findings.file["devices"] = devices;
  return findings;
}

}  // namespace cuda_arch_auto
