// Puts what the reader found to query/Judge.cmake, and reads its verdicts.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "command/json.h"
#include "command/query.h"
#include "reader/code.h"
#include "reader/loader.h"

namespace cuda_arch_auto {

// `special` is code that does not run on the GPU and need not.
enum class Verdict { native, jit, special, partial, uncertain, fails };

std::string name_of(Verdict verdict);
// Empty for the empty name, which means that there was nothing to judge.
std::optional<Verdict> verdict_named(const std::string& name);
inline bool is_problem(Verdict verdict) { return verdict > Verdict::special; }

// The verdict on one group of a binary's modules. Groups that do not matter have none.
struct Finding {
  std::size_t group = 0;
  Verdict verdict = Verdict::fails;
  std::string reason;
};

struct BinaryVerdict {
  Verdict verdict = Verdict::fails;
  std::vector<Finding> findings;
  bool is_nvidias = false;
  // Whether its failure is no fault beside other code that runs.
  bool is_spare = false;
  // Whether building for the GPU would help.
  bool wants_rebuild = false;
  // Whether it lacks code for the GPU, whatever the driver.
  bool lacks_code = false;
  // The CUDA release that the driver would have to support; empty if it is new enough.
  std::string driver_needed;
};

// A file, archive or directory, or a program with its libraries, on one GPU.
struct WholeVerdict {
  std::optional<Verdict> verdict;
  // One for each binary; empty for one that has no kernels.
  std::vector<std::optional<BinaryVerdict>> binaries;
};

struct Gpu {
  // "H100 (9.0)"
  std::string label;
  std::string compute_capability;
  // These are empty if not known, and the last also while new releases support the GPU.
  std::string driver_cuda, first_release, last_release;
};

Gpu gpu_in(const Json& answer);

class Question {
 public:
  // Adds a whole, and returns its number.
  std::size_t add(const std::vector<Binary>& binaries, const Loaded& loaded = {});

  // `request` with the tables added.
  Request with_tables(Request request) const;

  // `answer` is what _cuda_arch_auto_verdicts_json made for one GPU.
  WholeVerdict verdict_on(std::size_t whole, const Json& answer) const;

  // The row of each library of the whole, in the answer's table of libraries.
  const std::vector<std::size_t>& library_rows(std::size_t whole) const { return wholes_.at(whole).libraries; }

 private:
  // Numbers lines in order of first appearance. The modules judge each distinct line once.
  class Table {
   public:
    std::size_t add(const std::vector<std::string>& words);
    const std::string& text() const { return text_; }

   private:
    std::map<std::string, std::size_t> numbers_;
    std::string text_;
  };

  struct Rows {
    std::size_t file = 0;
    std::vector<std::size_t> binaries, libraries;
  };

  Table binaries_, libraries_, files_;
  std::vector<Rows> wholes_;
};

}  // namespace cuda_arch_auto
