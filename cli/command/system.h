// This program's arguments, environment and files. All text is UTF-8, on Windows too.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cuda_arch_auto {

// Throws if `status` is an error of libuv's.
int checked(int status, const std::string& what);

std::vector<std::string> arguments_of(int argc, char** argv);
std::filesystem::path this_program();

// An empty value unsets the variable.
void set_variable(const std::string& name, const std::string& value);

// The file that a shell would run for `name`; empty if there is none.
std::filesystem::path find_program(const std::string& name);

// Text that changes when the file is replaced.
std::string stamp_of(const std::filesystem::path& file);

// A short name for `text`, the same in every build of this program.
std::string hash_of(const std::string& text);

std::optional<std::string> read_file(const std::filesystem::path& file);

// Makes `folder` and those above it, for this user alone.
void make_folders(const std::filesystem::path& folder);

// Gives `file` the content in one step, unless it has it already. Says whether it changed.
bool write_file(const std::filesystem::path& file, const std::string& content, int mode = 0600);

// A private temporary directory.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace cuda_arch_auto
