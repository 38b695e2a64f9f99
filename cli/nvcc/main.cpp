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
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Home this_home() {
  const fs::path root = this_program().parent_path().parent_path();
  Json settings = Json::parse(read_file(root / "settings.json").value_or(""), nullptr, false);
  if (!settings.is_object()) {
    throw std::runtime_error(root.u8string() +
                             " is damaged: build under `cuda-arch-auto run` again");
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

bool is_link(const Call& call) {
  return !call.has({"-c", "-dc", "-dw", "-dlink", "-lib", "-E", "-M", "-MM", "-cuda", "-fatbin",
                    "-ptx", "-cubin", "-optix-ir", "-ltoir"});
}

// What a program printed, in its order, for when it turns out to be the attempt that counts.
class Printed {
 public:
  Process::Reader reader(uv_file file) {
    return [this, file](std::string_view text) { parts_.emplace_back(file, text); };
  }

  void replay() const {
    for (const auto& [file, text] : parts_) {
      write_all(file, text);
    }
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
      : home_(std::move(home)), call_(std::move(call)), sources_(sources_of(call_)) {}

  int run() {
    choose_host();
    add_run_path();
    const std::optional<ArchFlags> flags = arch_flags_of(call_);
    if (!flags) {
      return hand_over(command_for({{"flags", nullptr}}));
    }
    repair_ = repair_of(home_, *flags);
    const Json& attempts = repair_.at("attempts");
    if (!repair_.at("asked").empty() && !attempts[0].at("flags").is_null() && is_identification()) {
      return identify(attempts[0]);
    }
    if (attempts.size() > 1 && can_repeat() && !call_.has({"-dryrun"})) {
      return try_in_turn(attempts);
    }
    const Json& attempt = call_.has({"-dryrun"}) ? first_that_compiles(attempts) : attempts[0];
    report(attempt);
    return hand_over(command_for(attempt));
  }

 private:
  void choose_host() {
    const std::string ours = home_.text("host");
    const std::string theirs =
        call_.has({"-ccbin"}) ? call_.last("-ccbin") : environment_variable("NVCC_CCBIN");
    if (ours.empty() || call_.has({"-target-dir"})) {
      return;
    }
    if (!theirs.empty()) {
      if (call_.has({"-allow-unsupported-compiler"}) || !must_replace_host(home_, theirs)) {
        return;
      }
      removed_.emplace_back("-ccbin");
      changes_.push_back("replaced the host compiler " + theirs + ", which nvcc fails with");
    }
    added_.insert(added_.end(), {"-ccbin", ours});
  }

  // Programs have to find the toolkit's shared libraries, and the host compiler's C++ library.
  void add_run_path() {
    const bool has_libraries =
        call_.has({"-l"}) || call_.last("-cudart") == "shared" ||
        std::any_of(call_.inputs().begin(), call_.inputs().end(), [](const std::string& input) {
          return input.find(".so") != std::string::npos;
        });
    if (is_link(call_) && (has_libraries || !home_.text("cxx_runtime").empty())) {
      for (const std::string folder : home_.settings.at("run_path")) {
        added_.insert(added_.end(), {"-Xlinker", "\"-rpath=" + folder + "\""});
      }
    }
  }

  // Every command line for the real nvcc is made here, and its variables are set to match.
  Words command_for(const Json& attempt, Names removed = {}) {
    Words words{home_.text("nvcc")};
    words.insert(words.end(), added_.begin(), added_.end());
    removed.insert(removed.end(), removed_.begin(), removed_.end());
    if (const Json& flags = attempt.at("flags"); !flags.is_null()) {
      removed.insert(removed.end(), {"-arch", "-code", "-gencode"});
      words.insert(words.end(), flags.begin(), flags.end());
    }
    const Arguments rest = call_.without(removed, [this] { return new_file(); });
    set_variable("NVCC_PREPEND_FLAGS", rest.before);
    set_variable("NVCC_APPEND_FLAGS", rest.after);
    words.insert(words.end(), rest.words.begin(), rest.words.end());
    return words;
  }

  fs::path new_file() {
    if (!scratch_) {
      scratch_.emplace();
    }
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
    return !call_.has({"-run"}) &&
           std::none_of(inputs.begin(), inputs.end(), [](const auto& input) {
             return input == "-" || input.rfind("/dev/", 0) == 0;
           });
  }

  // If all fail, the errors shown are those of the project's own list or, if it has none, of ours.
  int try_in_turn(const Json& attempts) {
    Printed shown;
    Ending result;
    for (const Json& attempt : attempts) {
      Printed printed;
      const Ending ending =
          run_process({command_for(attempt), printed.reader(1), printed.reader(2)});
      const bool is_final = ending.succeeded() || ending.signal != 0 || ending.interrupt != 0;
      if (is_final || &attempt == &attempts.front() || !repair_.at("asked").empty()) {
        shown = std::move(printed);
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
    if (attempts.size() == 1 || !repair_.at("adds_older") || sources_.empty() || !can_repeat()) {
      return attempts[0];
    }
    for (const Json& attempt : attempts) {
      Words words = command_for(
          attempt, {"-dryrun", "-o", "-keep", "-keep-dir", "-MD", "-MMD", "-MF", "-MT", "-MP"});
      words.insert(words.begin() + 1, {"-o", new_file().u8string()});
      const Ending ending = run_process({words, ignore, ignore, true});
      if (ending.interrupt != 0) {
        throw Interrupted{ending.interrupt};
      }
      if (ending.succeeded()) {
        return attempt;
      }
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
    const Ending ending =
        run_process({command_for(attempt), {}, [&steps](std::string_view text) { steps += text; }});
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
    Words changes = changes_;
    if (const std::string note = attempt.at("note"); !note.empty()) {
      changes.push_back(note);
    }
    const bool has_code = has_output && !sources_.empty() && !call_.has({"-E", "-M", "-MM"});
    const std::string lack = has_code ? attempt.at("lack") : "";
    std::string file = sources_.empty() ? call_.last("-o") : join(sources_, ", ");
    if (fs::current_path().generic_u8string().find("/CMakeFiles/") != std::string::npos) {
      file.clear();
    }
    const Json line{
        {"decision", home_.text("decision")}, {"file", file}, {"changes", changes}, {"lack", lack}};
    if (append_to_journal(line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n') ||
        file.empty() || call_.has({"-dryrun"})) {
      return;
    }
    if (repair_.contains("is_new") && !repair_.at("asked").empty() && !changes.empty()) {
      print_progress(file + ": " + join(changes, "; "));
    }
    if (!lack.empty()) {
      print_diagnostic(Severity::warning, file + ": " + lack);
    }
  }

  // One write to a file that is open for appending is not mixed with those of parallel calls.
  static bool append_to_journal(std::string line) {
    uv_fs_t request;
    const std::string path = environment_variable(kJournalVariable);
    const uv_file file =
        uv_fs_open(nullptr, &request, path.c_str(), UV_FS_O_WRONLY | UV_FS_O_APPEND, 0, nullptr);
    uv_fs_req_cleanup(&request);
    if (file < 0) {
      return false;
    }
    const uv_buf_t bytes = uv_buf_init(line.data(), static_cast<unsigned>(line.size()));
    const bool is_written = uv_fs_write(nullptr, &request, file, &bytes, 1, -1, nullptr) > 0;
    uv_fs_close(nullptr, &request, file, nullptr);
    return is_written;
  }

  Home home_;
  Call call_;
  Words sources_;
  Json repair_;
  // What every attempt gains and loses, and that in words.
  Words added_;
  Names removed_;
  Words changes_;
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
  if (is_modules_question || call.inputs().empty() ||
      call.has({"-V", "-h", "-code-ls", "-arch-ls"})) {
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
  } catch (const Interrupted& interrupted) {
    end_by_signal(interrupted.signal);
  } catch (const std::exception& error) {
    print_diagnostic(Severity::error, error.what());
    return 1;
  }
}
