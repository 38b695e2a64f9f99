// The nvcc that a build finds under `cuda-arch-auto run`. It repairs the architectures and the host
// compiler of each call, and passes the call on to the real nvcc.
#include <uv.h>

#include <algorithm>
#include <iostream>
#include <optional>
#include <stdexcept>

#include "command/process.h"
#include "command/system.h"
#include "command/terminal.h"
#include "nvcc/answers.h"
#include "nvcc/journal.h"
#include "nvcc/threads.h"
#include "nvcc/toolchain.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Home this_home() {
  const fs::path root = this_program().parent_path().parent_path();
  Json settings = Json::parse(read_file(root / "settings.json").value_or(""), nullptr, false);
  if (!settings.is_object()) {
    throw std::runtime_error(root.u8string() + " is damaged: build under `cuda-arch-auto run` again");
  }
  return {root, std::move(settings)};
}

// The CUDA files among the inputs.
Words sources_of(const Call& call) {
  const bool are_all_cuda = call.last("-x") == "cu";
  Words sources;
  for (const std::string& input : call.inputs()) {
    const std::string name = input.substr(input.find_last_of("/\\") + 1);
    const std::string suffix = name.substr(std::min(name.rfind('.'), name.size()));
    if (suffix == ".cu" || (are_all_cuda && (suffix.rfind(".c", 0) == 0 || suffix == ".hip"))) {
      sources.push_back(input);
    }
  }
  return sources;
}

// Whether the call is one of CMake's or Meson's checks, and no part of the project.
bool is_check() {
  const std::string folder = fs::current_path().generic_u8string();
  const Names checks{"/CompilerIdCUDA",       "/CMakeFiles/CMakeTmp",     "/CMakeFiles/CMakeScratch",
                     "/CMakeFiles/CheckCUDA", "/CMakeFiles/CudaArchAuto", "/meson-private"};
  return std::any_of(checks.begin(), checks.end(),
                     [&folder](std::string_view check) { return folder.find(check) != std::string::npos; });
}

// What a program printed, in its order, for when it turns out to be the attempt that counts.
class Printed {
 public:
  Process::Reader reader(uv_file file) {
    return [this, file](std::string_view text) { parts_.emplace_back(file, text); };
  }

  void replay() const {
    for (const auto& [file, text] : parts_) { write_all(file, text); }
  }

  // Through libuv, which leaves line ends alone.
  static void write_all(uv_file file, std::string text) {
    for (std::size_t done = 0; done < text.size();) {
      uv_fs_t request;
      const uv_buf_t rest = uv_buf_init(&text[done], static_cast<unsigned>(text.size() - done));
      const int size = uv_fs_write(nullptr, &request, file, &rest, 1, -1, nullptr);
      done += size == UV_EAGAIN ? 0 : checked(size, "cannot pass on nvcc's output");
    }
  }

 private:
  std::vector<std::pair<uv_file, std::string>> parts_;
};

class StandIn {
 public:
  StandIn(Home home, Call call)
      : home_(std::move(home)),
        call_(std::move(call)),
        sources_(sources_of(call_)),
        edits_(toolchain_edits(home_, call_)) {}

  int run() {
    const std::optional<ArchFlags> flags = arch_flags_of(call_);
    if (!flags) { return hand_over(command_for({{"flags", nullptr}})); }
    repair_ = repair_of(home_, *flags);
    const Json& attempts = repair_.at("attempts");
    if (!repair_.at("asked").empty() && !attempts[0].at("flags").is_null() && is_identification()) {
      return identify(attempts[0]);
    }
    if (attempts.size() > 1 && can_repeat() && !call_.has({"-dryrun"})) { return try_in_turn(attempts); }
    const Json& attempt = call_.has({"-dryrun"}) ? first_that_compiles(attempts) : attempts[0];
    report(attempt);
    return hand_over(command_for(attempt));
  }

 private:
  // Every command line for the real nvcc is made here, and its variables are set to match.
  Words command_for(const Json& attempt, Names removed = {}) {
    Words words{home_.text("nvcc")};
    words.insert(words.end(), edits_.added.begin(), edits_.added.end());
    removed.insert(removed.end(), edits_.removed.begin(), edits_.removed.end());
    if (const Json& flags = attempt.at("flags"); !flags.is_null()) {
      removed.insert(removed.end(), {"-arch", "-code", "-gencode"});
      words.insert(words.end(), flags.begin(), flags.end());
    }
    const Arguments rest = call_.without(removed, [this] { return new_file(); });
    set_variable("NVCC_PREPEND_FLAGS", rest.before);
    set_variable("NVCC_APPEND_FLAGS", rest.after);
    words.insert(words.end(), rest.words.begin(), rest.words.end());
    if (!is_check()) { add_threads(home_, call_, words); }
    return words;
  }

  fs::path new_file() {
    if (!scratch_) { scratch_.emplace(); }
    return scratch_->path() / std::to_string(++files_);
  }

  int hand_over(const Words& command) const {
    return status_of(scratch_ ? run_process({command}) : become_process(command));
  }

  int status_of(const Ending& ending) const {
    checked(ending.spawn_error, "cannot run " + home_.text("nvcc"));
    return exit_status_of(ending);
  }

  // Standard input can be read only once, and -run would run the program again.
  bool can_repeat() const {
    const Words& inputs = call_.inputs();
    return !call_.has({"-run"}) && std::none_of(inputs.begin(), inputs.end(), [](const auto& input) {
      return input == "-" || input.rfind("/dev/", 0) == 0;
    });
  }

  // If all fail, the errors shown are those of the project's own list or, if it has none, of ours.
  int try_in_turn(const Json& attempts) {
    Printed shown;
    Ending result;
    for (const Json& attempt : attempts) {
      Printed printed;
      const Ending ending = run_process({command_for(attempt), printed.reader(1), printed.reader(2)});
      const bool is_final = ending.succeeded() || ending.signal != 0 || ending.interrupt != 0;
      if (is_final || &attempt == &attempts.front() || !repair_.at("asked").empty()) {
        shown = printed;
        result = ending;
      }
      if (is_final) {
        shown.replay();
        report(attempt, ending.succeeded());
        return status_of(result);
      }
    }
    shown.replay();
    report(attempts.front(), false);
    return status_of(result);
  }

  // sccache runs the steps of a dry run itself, so a failure would come too late for a second
  // attempt. An arch that is older than all the project's is the likely one to fail, and is tried.
  const Json& first_that_compiles(const Json& attempts) {
    const Process::Reader ignore = [](std::string_view /*text*/) {};
    if (attempts.size() == 1 || !repair_.at("adds_older") || sources_.empty() || !can_repeat()) { return attempts[0]; }
    for (const Json& attempt : attempts) {
      Words words = command_for(attempt, {"-dryrun", "-o", "-keep", "-keep-dir", "-MD", "-MMD", "-MF", "-MT", "-MP"});
      words.insert(words.begin() + 1, {"-o", new_file().u8string()});
      const Ending ending = run_process({words, ignore, ignore, true});
      if (ending.interrupt != 0) { throw Interrupted{ending.interrupt}; }
      if (ending.succeeded()) { return attempt; }
    }
    return attempts[0];
  }

  bool is_identification() const {
    return sources_.size() == 1 && fs::u8path(sources_[0]).filename() == "CMakeCUDACompilerId.cu";
  }

  // CMake before 3.23 stops unless the steps that `nvcc -v` shows are for the list that it gave.
  int identify(const Json& attempt) {
    constexpr std::string_view kStep = "-arch compute_";
    std::string steps;
    const Ending ending = run_process({command_for(attempt), {}, [&steps](std::string_view text) { steps += text; }});
    for (auto at = steps.find(kStep); at != std::string::npos; at = steps.find(kStep, at)) {
      steps[at + kStep.find(' ')] = '=';
    }
    for (const std::string arch : repair_.at("asked")) {
      steps.append("cuda-arch-auto: this stands for ").append(kStep).append(arch).append("\n");
    }
    Printed::write_all(2, steps);
    report(attempt);
    return status_of(ending);
  }

  // Tells `run` or, in a build without it, the user: of a change once, and of a lack each time.
  void report(const Json& attempt, bool has_output = true) const {
    Words changes = edits_.notes;
    if (const std::string note = attempt.at("note"); !note.empty()) { changes.push_back(note); }
    // A device link that falls back loses the code of all its objects.
    const bool has_code = (!sources_.empty() || &attempt != &repair_.at("attempts").front()) && has_output &&
                          !call_.has({"-E", "-M", "-MM"});
    const std::string lack = has_code ? attempt.at("lack") : "";
    std::string file = sources_.empty() ? call_.last("-o") : join(sources_, ", ");
    if (is_check()) { file.clear(); }
    const Json entry{{"decision", home_.text("decision")}, {"file", file}, {"changes", changes}, {"lack", lack}};
    if (append_to_journal(entry) || file.empty() || call_.has({"-dryrun"})) { return; }
    if (repair_.contains("is_new") && !repair_.at("asked").empty() && !changes.empty()) {
      print_progress(file + ": " + join(changes, "; "));
    }
    if (!lack.empty()) { print_diagnostic(Severity::warning, file + ": " + lack); }
  }

  Home home_;
  Call call_;
  Words sources_;
  Edits edits_;
  Json repair_;
  std::optional<Scratch> scratch_;
  int files_ = 0;
};

int stand_in(Words words) {
  Home home = this_home();
  Call call({{words.begin() + 1, words.end()},
             environment_variable("NVCC_PREPEND_FLAGS"),
             environment_variable("NVCC_APPEND_FLAGS")});
  // The modules ask with this name where the toolkit is. They are shown the one behind this folder,
  // so that it agrees with a pin or a build tree that names it.
  const bool is_modules_question = words.back() == "__cuda_arch_auto";
  if (is_modules_question || call.inputs().empty() || call.has({"-V", "-h", "-code-ls", "-arch-ls"})) {
    words.front() = home.text(is_modules_question ? "original_nvcc" : "nvcc");
    const Ending ending = become_process(words);
    checked(ending.spawn_error, "cannot run " + words.front());
    return exit_status_of(ending);
  }
  return StandIn(std::move(home), std::move(call)).run();
}

}  // namespace
}  // namespace cuda_arch_auto

int main(int argc, char** argv) {
  using namespace cuda_arch_auto;
  try {
    return stand_in(arguments_of(argc, argv));
  } catch (const Interrupted& interrupted) { end_by_signal(interrupted.signal); } catch (const std::exception& error) {
    print_diagnostic(Severity::error, error.what());
    return 1;
  }
}
