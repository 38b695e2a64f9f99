#include "run/setup.h"

#include "command/query.h"
#include "command/terminal.h"
#include "reader/host.h"
#include "run/home.h"
#include "run/project.h"
#include "run/torch.h"
#include "run/variables.h"

namespace cuda_arch_auto {
namespace {

Json decide(const SetupOptions& options, const std::vector<std::string>& command,
            const std::filesystem::path& scratch) {
  const Torch torch = active_torch();
  return ask_modules("Run", {{"targets", join(options.targets, ";")},
                             {"machines", join(options.machines, ";")},
                             {"TOOLKIT", options.toolkit},
                             {"DOWNLOAD", options.download ? "ON" : ""},
                             {"OVERRIDE", options.override ? "ON" : ""},
                             {"scratch", scratch.generic_u8string()},
                             {"torch", torch.name},
                             {"torch_major", torch.cuda_major},
                             {"torch_archs", join(torch.archs, ";")},
                             {"is_torch_optional", is_native_build(command) ? "ON" : ""}});
}

// Where the stand-in for nvcc can do the work of CUDAARCHS, a doubt is enough to leave that out.
bool would_replace_own_list(const Json& reply, const std::vector<std::string>& command) {
  if (!environment_variable("CUDAARCHS").empty()) { return false; }
  const bool is_read = join(command, " ").find("CUDAARCHS") != std::string::npos;
  return sets_own_cmake_list(command) || (reply.at("nvcc_suffices") && !is_read && may_run_unseen_cmake(command));
}

}  // namespace

std::vector<Option> SetupOptions::describe() {
  return {targets_option(targets),
          machine_option(machines),
          {"--toolkit", &toolkit, "TOOLKIT", "A release (12, 12.4, 11.8...12.4) or a toolkit's directory"},
          {"--download", &download, "", "Download a toolkit if none that is installed fits"},
          {"--override", &override, "", "Also drop the project's architectures that no GPU needs"}};
}

std::optional<Setup> set_up(const SetupOptions& options, const std::vector<std::string>& command,
                            const std::filesystem::path& scratch) {
  const std::vector<std::string> undone = undo_earlier_variables();
  Json reply = decide(options, command, scratch);
  if (reply.contains("refusal")) {
    print_diagnostic(Severity::error, reply.at("refusal").get<std::string>());
    return std::nullopt;
  }
  for (const Json& warning : reply.at("warnings")) { print_diagnostic(Severity::warning, warning.get<std::string>()); }

  const std::filesystem::path homes = lasting_homes(reply);
  const std::filesystem::path home = make_home(reply, homes.empty() ? scratch : homes);
  if (!options.override && would_replace_own_list(reply, command)) { reply.at("lists").erase("CUDAARCHS"); }
  const bool names_gpus = !options.targets.empty() || !options.machines.empty();
  Json variables = variables_for(reply, home, names_gpus || options.override);
  for (const std::string& name : undone) { variables.emplace(name, environment_variable(name.c_str())); }
  // A project that includes the modules is to decide alike.
  if (!options.targets.empty()) { variables["CUDA_ARCH_AUTO_TARGETS"] = join(options.targets, ";"); }
  if (!reply.at("machines").empty()) { variables["CUDA_ARCH_AUTO_MACHINE"] = join(reply.at("machines"), ";"); }
  if (options.override) { variables["CUDA_ARCH_AUTO_OVERRIDE"] = "ON"; }
  return Setup{variables, describe_decision(reply), reply.at("report").at("why"), home, !homes.empty()};
}

}  // namespace cuda_arch_auto
