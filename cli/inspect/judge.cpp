#include "inspect/judge.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "command/terminal.h"
#include "inspect/names.h"
#include "reader/bytes.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

// In the order of the enumeration.
constexpr const char* kVerdictNames[] = {"native", "jit", "special", "partial", "uncertain", "fails"};

// The file's own name as a word that means nothing to CMake.
std::string word_for(const std::string& path) {
  std::string word = lower_case(path.substr(path.find_last_of("/\\!") + 1));
  std::replace_if(
      word.begin(), word.end(),
      [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-' && c != '+'; }, '_');
  return word.empty() ? "_" : word.substr(0, 255);
}

// Only a library is known by its name, so objects that are alike share a row.
std::string library_name(const Binary& binary) {
  const std::string word = word_for(binary.name);
  const bool is_library = starts_with(word, "lib") || ends_with(word, ".dll") || ends_with(word, ".lib");
  return is_library ? word : "_";
}

std::vector<std::string> row_of(const Binary& binary) {
  std::vector<std::string> words{binary.is_program ? "program" : "other", library_name(binary),
                                 std::to_string(binary.release / 10) + "." + std::to_string(binary.release % 10)};
  for (const ModuleGroup& group : binary.groups) {
    std::vector<std::string> images;
    for (const auto& [image, count] : group.code) {
      images.push_back(join({name_of(image.kind), target_of(image), version_of(image),
                             image.is_concatenated ? "concat" : name_of(image.compression)},
                            ":"));
    }
    const std::string content = group.is_allowed ? "nothing" : name_of(group.content);
    words.push_back(name_of(group.linkage) + ":" + content + "=" +
                    (group.is_allowed && group.linkage != Linkage::linked ? "" : join(images, ",")));
  }
  return words;
}

std::optional<BinaryVerdict> read_verdict(const Json& binary, const Json& meanings) {
  const auto overall = verdict_named(binary.at("verdict"));
  if (!overall) { return std::nullopt; }
  BinaryVerdict verdict;
  verdict.verdict = *overall;
  verdict.is_nvidias = binary.at("kind") != "own";
  verdict.is_spare = binary.at("is_spare");
  verdict.driver_needed = binary.at("driver_needed");
  const Json& outcomes = binary.at("outcomes");
  for (std::size_t group = 0; group < outcomes.size(); ++group) {
    for (const Json& meaning : meanings) {
      if (meaning.at("outcome") != outcomes[group]) { continue; }
      if (const auto found = verdict_named(meaning.at("verdict"))) {
        verdict.findings.push_back({group, *found, meaning.at("reason")});
        verdict.wants_rebuild |= meaning.at("remedy") == "rebuild" && !verdict.is_nvidias;
        verdict.lacks_code |= *found == Verdict::fails && meaning.at("driver_needed").get<std::string>().empty();
      }
    }
  }
  return verdict;
}

}  // namespace

std::string name_of(Verdict verdict) { return kVerdictNames[static_cast<int>(verdict)]; }

std::optional<Verdict> verdict_named(const std::string& name) {
  if (name.empty()) { return std::nullopt; }
  const auto* const found = std::find(std::begin(kVerdictNames), std::end(kVerdictNames), name);
  if (found == std::end(kVerdictNames)) {
    throw std::runtime_error("the CMake modules are not of this command's version");
  }
  return static_cast<Verdict>(found - std::begin(kVerdictNames));
}

Gpu gpu_in(const Json& answer) {
  return {answer.at("label"), answer.at("compute_capability"), answer.at("driver_cuda"), answer.at("first_release"),
          answer.at("last_release")};
}

std::size_t Question::Table::add(const std::vector<std::string>& words) {
  const auto [line, is_new] = numbers_.try_emplace(join(words, " "), numbers_.size());
  if (is_new) { text_ += line->first + '\n'; }
  return line->second;
}

std::size_t Question::add(const std::vector<Binary>& binaries, const Loaded& loaded) {
  Rows& rows = wholes_.emplace_back();
  // The first word keeps the line of an empty file from being empty.
  std::set<std::string> words{"_"};
  for (const Binary& binary : binaries) {
    rows.binaries.push_back(binaries_.add(row_of(binary)));
    words.insert("b" + std::to_string(rows.binaries.back()));
  }
  const char* const program = loaded.is_foreign ? "foreign" : "program";
  for (const Library& library : loaded.libraries) {
    const char* const present = library.is_stub ? "stub" : "found";
    rows.libraries.push_back(libraries_.add(
        {loaded.is_program ? program : "other", word_for(library.name), library.path.empty() ? "missing" : present}));
    words.insert("l" + std::to_string(rows.libraries.back()));
  }
  rows.file = files_.add({words.begin(), words.end()});
  return wholes_.size() - 1;
}

Request Question::with_tables(Request request) const {
  request["binaries"] = binaries_.text();
  request["libraries"] = libraries_.text();
  request["files"] = files_.text();
  return request;
}

WholeVerdict Question::verdict_on(std::size_t whole, const Json& answer) const {
  const Rows& rows = wholes_.at(whole);
  const Json& file = answer.at("files").at(rows.file);
  WholeVerdict verdict{verdict_named(file.at("verdict")), {}};
  for (const std::size_t row : rows.binaries) {
    auto binary = read_verdict(answer.at("binaries").at(row), answer.at("meanings"));
    if (binary && binary->is_spare && file.at("are_excused").get<bool>()) { binary->verdict = Verdict::special; }
    verdict.binaries.push_back(std::move(binary));
  }
  return verdict;
}

}  // namespace cuda_arch_auto
