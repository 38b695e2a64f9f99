#include "nvcc/answers.h"

#include <functional>

#include "command/process.h"
#include "command/query.h"
#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

Json kept_answer(const Home& home, const std::string& question, const std::function<Json()>& ask) {
  // The file starts with the question, so that neither damage nor a like hash can mislead.
  const std::string head = home.text("revision") + '\n' + question + '\n';
  const fs::path file = home.root / "answers" / hash_of(head);
  if (const std::string text = read_file(file).value_or(""); text.rfind(head, 0) == 0) {
    if (Json answer = Json::parse(text.substr(head.size()), nullptr, false); answer.is_object()) { return answer; }
  }
  Json answer = ask();
  try {
    write_file(file, head + to_text(answer));
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
    // With a full or read-only cache, the next call asks again.
  }
  answer["is_new"] = true;
  return answer;
}

// What the program prints on standard output, if it succeeds.
std::optional<std::string> output_of(std::vector<std::string> words) {
  std::string output;
  const Ending ending = run_process(
      {std::move(words), [&output](std::string_view text) { output += text; }, [](std::string_view /*text*/) {}, true});
  if (ending.interrupt != 0) { throw Interrupted{ending.interrupt}; }
  return ending.succeeded() ? std::optional(output) : std::nullopt;
}

bool passes_trial(const Home& home, const std::string& host) {
  const Scratch scratch;
  std::vector<std::string> words = home.settings.at("trial");
  words.insert(words.begin(), {home.text("nvcc"), "-ccbin", host});
  words.insert(words.end(), {(home.root / "rules/modules/probe/trial.cu").u8string(), "-o",
                             (scratch.path() / "trial.o").u8string()});
  // The trial is of this compiler alone, and each attempt sets these anew.
  set_variable("NVCC_PREPEND_FLAGS", "");
  set_variable("NVCC_APPEND_FLAGS", "");
  return output_of(words).has_value();
}

// The processor that `host` compiles for, by its own word or else its name; empty if neither tells.
std::string processor_of(const std::string& host) {
  const std::string name = fs::u8path(host).filename().u8string();
  const bool has_triplet = name.find("-linux-") != std::string::npos;
  const std::string triplet = output_of({host, "-dumpmachine"}).value_or(has_triplet ? name : "");
  return triplet.substr(0, triplet.find('-'));
}

}  // namespace

Json repair_of(const Home& home, const ArchFlags& flags) {
  return kept_answer(home, flags.mode + '\n' + flags.lines, [&] {
    const std::string cmake = is_file(fs::u8path(home.text("cmake"))) ? home.text("cmake") : "cmake";
    return ask_modules("Nvcc", {{"mode", flags.mode}, {"flags", flags.lines}},
                       {cmake, home.root / "rules/modules", home.root / "rules"});
  });
}

bool must_replace_host(const Home& home, const std::string& host) {
  const std::string ours = home.text("host");
  const fs::path file = find_program(host);
  if (file == fs::u8path(ours)) { return false; }
  const Json answer = kept_answer(home, join({host, file.u8string(), stamp_of(file)}, "\n"), [&] {
    const std::string processor = processor_of(host);
    const bool is_cross = !processor.empty() && processor != processor_of(ours);
    return Json{{"replace", !is_cross && !passes_trial(home, host) && passes_trial(home, ours)}};
  });
  return answer.at("replace");
}

}  // namespace cuda_arch_auto
