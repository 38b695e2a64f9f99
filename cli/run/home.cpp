#include "run/home.h"

#include <uv.h>

#include <algorithm>
#include <stdexcept>

#include "command/query.h"
#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

// Windows has links to folders alone, unless one has privileges, and no modes to check.
constexpr bool kIsPosix = fs::path::preferred_separator == '/';
constexpr const char* kNvcc = "nvcc" CUDA_ARCH_AUTO_EXE;

fs::path path_at(const Json& object, const char* key) { return fs::u8path(object.at(key).get<std::string>()); }

void link(fs::path target, const fs::path& place) {
  std::error_code error;
  if (kIsPosix ? fs::read_symlink(place, error) == target : is_folder(place) || !is_folder(target)) { return; }
  fs::remove(place, error);
  uv_fs_t request;
  const int status = uv_fs_symlink(nullptr, &request, target.make_preferred().u8string().c_str(),
                                   place.u8string().c_str(), UV_FS_SYMLINK_JUNCTION, nullptr);
  uv_fs_req_cleanup(&request);
  // Another run may have been faster. On Windows the caller does without the link.
  checked(status == UV_EEXIST || !kIsPosix ? 0 : status, "cannot make the link " + place.u8string());
}

void link_all(const fs::path& from, const fs::path& to, const std::vector<fs::path>& but) {
  make_folders(to);
  for (const fs::path& child : children_of(from)) {
    if (std::find(but.begin(), but.end(), child.filename()) == but.end()) { link(child, to / child.filename()); }
  }
}

// The installer has the headers and libraries in targets/ as well, where Meson looks for them. For
// Arm that folder has two names.
void link_targets(const fs::path& home) {
  uv_utsname_t system{};
  uv_os_uname(&system);
  std::vector<std::string> processors{system.machine};
  if (processors.front() == "aarch64") { processors.emplace_back("sbsa"); }
  for (const std::string& processor : processors) {
    const fs::path target = home / "targets" / (processor + "-linux");
    make_folders(target);
    link("../../include", target / "include");
    link("../../lib64", target / "lib");
  }
}

// The name by which the stand-in starts nvcc.
fs::path real_nvcc(const Json& reply, const fs::path& home) {
  const fs::path programs = path_at(reply, "layout") / "bin";
  if (!path_at(reply, "wrapper").empty()) { return path_at(reply, "wrapper"); }
  // nvcc puts its own folder into shell commands, and CMake reads those in turn.
  if (!kIsPosix || home.u8string().find_first_of(" \t\n\"'`$\\,;") != std::string::npos) { return programs / kNvcc; }
  // nvcc takes the folder above its name for the toolkit, and tells CMake so. Started from here,
  // it leads a project that asks CMake for the toolkit's nvcc back to the stand-in.
  link_all(programs, home / "real", {});
  return home / "real" / kNvcc;
}

// Copies the files below `from`, and returns a hash of them.
std::string copy_all(const fs::path& from, const fs::path& to) {
  std::vector<fs::path> children = children_of(from);
  std::sort(children.begin(), children.end());
  std::string hashes;
  for (const fs::path& child : children) {
    if (is_folder(child)) {
      hashes += copy_all(child, to / child.filename());
    } else {
      const std::string content = read_file(child).value_or("");
      write_file(to / child.filename(), content);
      hashes += hash_of(content);
    }
  }
  return hash_of(hashes);
}

// ccache and sccache tell compilers apart by content, or by size and time. Both therefore change
// with the `revision`, which is appended to the program.
void write_stand_in(const fs::path& original, const fs::path& copy, const std::string& revision) {
  const std::optional<std::string> program = read_file(original);
  if (!program) { throw std::runtime_error(original.u8string() + " is missing: install the whole of CudaArchAuto"); }
  write_file(copy, *program + revision, 0700);
  // A second between 2001 and 2010, so that no build takes its files for out of date.
  const double time = 1e9 + static_cast<double>(std::stoul(revision.substr(9), nullptr, 16));
  uv_fs_t request;
  uv_fs_utime(nullptr, &request, copy.u8string().c_str(), time, time, nullptr);
  uv_fs_req_cleanup(&request);
}

}  // namespace

std::string describe_decision(const Json& reply) {
  const Json& report = reply.at("report");
  const Json& toolkit = report.at("toolkit");
  const std::string host = report.at("host_compiler").at("path");
  return "CUDA " + toolkit.at("version").get<std::string>() + " at " + toolkit.at("root").get<std::string>() +
         (host.empty() ? "" : ", host compiler " + host) + ", architectures " + join(report.at("architectures"), ";");
}

fs::path lasting_homes(const Json& reply) {
  if (path_at(reply, "cache").empty()) { return {}; }
  if (path_at(reply, "cache").u8string().find(kPathSeparators) != std::string::npos) {
    print_progress(std::string("the cache is not used, since a folder on PATH cannot have \"") + kPathSeparators +
                   "\" in its name");
    return {};
  }
  // The modules have checked the cache itself, so only the user can have made this folder.
  fs::path homes = path_at(reply, "cache") / "run";
  std::error_code error;
  try {
    make_folders(homes);
  } catch (const std::runtime_error& failure) {
    print_progress(std::string("the cache is not used: ") + failure.what());
    return {};
  }
  const fs::file_status status = fs::symlink_status(homes, error);
  const fs::perms open = status.permissions() & (fs::perms::group_write | fs::perms::others_write);
  if (!fs::is_directory(status) || (kIsPosix && open != fs::perms::none)) {
    print_progress("the cache is not used, since other users may be able to write to " + homes.u8string());
    return {};
  }
  return homes;
}

fs::path make_home(const Json& reply, const fs::path& homes) {
  const Json& toolkit = reply.at("report").at("toolkit");
  const Json& host = reply.at("report").at("host_compiler");
  const fs::path layout = path_at(reply, "layout");
  const std::string name = hash_of(reply.at("identity")).substr(4);
  // Meson takes all that follows a leading "cuda-" for the release.
  fs::path home = homes / (name + "-cuda-" + toolkit.at("version").get<std::string>());

  link_all(layout, home, {"bin", "shadow.stamp", "answers", "real", "rules", "settings.json"});
  if (kIsPosix) { link_all(layout / "bin", home / "bin", {kNvcc, "nvcc.profile"}); }
  if (kIsPosix && !is_folder(layout / "targets")) { link_targets(home); }
  const fs::path nvcc = real_nvcc(reply, home);

  const Installation installation = this_installation();
  write_file(home / "rules/Decided.cmake", reply.at("script"));
  const std::string revision =
      hash_of(join({name, copy_all(installation.modules, home / "rules/modules"),
                    copy_all(installation.helpers / "query", home / "rules/query"), stamp_of(path_at(toolkit, "nvcc")),
                    stamp_of(path_at(reply, "wrapper")), stamp_of(path_at(host, "path"))},
                   "\n"));
  const Json settings{{"revision", revision},
                      {"decision", describe_decision(reply)},
                      {"nvcc", nvcc.u8string()},
                      {"original_nvcc", toolkit.at("nvcc")},
                      {"version", toolkit.at("version")},
                      {"host", host.at("path")},
                      {"cxx_runtime", host.at("cxx_runtime")},
                      {"run_path", reply.at("run_path")},
                      {"trial", reply.at("trial")},
                      {"cmake", reply.at("cmake")}};
  write_file(home / "settings.json", to_text(settings));
  write_stand_in(installation.helpers / ("nvcc-stand-in" CUDA_ARCH_AUTO_EXE), home / "bin" / kNvcc, revision);
  return home;
}

}  // namespace cuda_arch_auto
