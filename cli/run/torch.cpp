#include "run/torch.h"

#include <algorithm>

#include "command/system.h"
#include "doctor/python_environment.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

// The string that version.py assigns to `name`, as in: cuda: Optional[str] = '12.8'
std::string value_in(const std::vector<std::string>& lines, const std::string& name) {
  for (const std::string& line : lines) {
    const std::vector<std::string> parts = split(line, "'\"");
    if (line.substr(0, line.find_first_of(" :=")) == name && parts.size() > 2) { return parts[1]; }
  }
  return "";
}

std::vector<std::string> accepted_archs(const std::string& builder) {
  const std::size_t start = builder.find("supported_arches = [");
  if (start == std::string::npos) { return {}; }
  std::vector<std::string> archs;
  for (std::string part : split(builder.substr(start, builder.find(']', start) - start), "'\"")) {
    if (part.find('.') != std::string::npos && part.find_first_not_of("0123456789.af") == std::string::npos) {
      archs.push_back(part.erase(part.find('.'), 1));
    }
  }
  return archs;
}

}  // namespace

Torch active_torch() {
  for (const std::filesystem::path& folder : active_python_environment().package_folders) {
    if (!is_file(folder / "torch/version.py")) { continue; }
    const std::vector<std::string> lines = lines_of(folder / "torch/version.py");
    const std::string cuda = value_in(lines, "cuda");
    return {"PyTorch " + value_in(lines, "__version__") + " in " + folder.u8string(),
            cuda.substr(0, std::min<std::size_t>(cuda.find_first_not_of("0123456789"), 3)),
            accepted_archs(read_file(folder / "torch/utils/cpp_extension.py").value_or(""))};
  }
  return {};
}

}  // namespace cuda_arch_auto
