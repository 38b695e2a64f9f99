// What `doctor` says of the active Python environment.
#pragma once

#include "command/json.h"
#include "doctor/packages.h"
#include "inspect/judge.h"

namespace cuda_arch_auto {

class PythonReport {
 public:
  // Reads the environment's libraries.
  explicit PythonReport(const Progress& progress);

  const Question& question() const { return question_; }

  // Adds `python` to the report, and to its `errors`, `warnings` and `notes`. `answers` has the
  // modules' answer to the question for each GPU.
  void add_to(Json& report, const Json& answers) const;

 private:
  PythonEnvironment environment_;
  Packages packages_;
  Question question_;
};

}  // namespace cuda_arch_auto
