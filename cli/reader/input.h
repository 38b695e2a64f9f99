// Sources of bytes. The parsers see files and archive members through one interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace cuda_arch_auto {

class Input {
 public:
  Input() = default;
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  // The `count` bytes at `offset`, or fewer where the input ends. Valid until the next call.
  virtual std::string_view view(std::uint64_t offset, std::size_t count) = 0;

  // Empty for a stream, in which the offsets given to view() may never decrease.
  virtual std::optional<std::uint64_t> size() const = 0;

  // Like view(), but all of the bytes must be there.
  std::string_view need(std::uint64_t offset, std::size_t count);
};

class MemoryInput final : public Input {
 public:
  explicit MemoryInput(std::string_view bytes) : bytes_(bytes) {}
  std::string_view view(std::uint64_t offset, std::size_t count) override;
  std::optional<std::uint64_t> size() const override { return bytes_.size(); }

 private:
  std::string_view bytes_;
};

// A part of another input.
class Slice final : public Input {
 public:
  Slice(Input& whole, std::uint64_t offset, std::uint64_t size) : whole_(whole), offset_(offset), size_(size) {}
  std::string_view view(std::uint64_t offset, std::size_t count) override;
  std::optional<std::uint64_t> size() const override;

 private:
  Input& whole_;
  std::uint64_t offset_;
  std::uint64_t size_;
};

// An input that holds one window of its bytes at a time.
class BufferedInput : public Input {
 public:
  std::string_view view(std::uint64_t offset, std::size_t count) final;

 private:
  // Copies up to `count` bytes from `offset`; 0 means the end.
  virtual std::size_t read(std::uint64_t offset, char* to, std::size_t count) = 0;
  void refill(std::uint64_t offset, std::size_t count);

  std::vector<char> buffer_;
  std::uint64_t start_ = 0;
  std::size_t filled_ = 0;
};

// A file that is read, never mapped: one that shrinks meanwhile gives an error, not a signal.
class FileInput final : public BufferedInput {
 public:
  explicit FileInput(const std::filesystem::path& path);
  ~FileInput() override;
  std::optional<std::uint64_t> size() const override { return size_; }

  // The same for every path to this file: its device and its number there, or 0 if it has none.
  using Identity = std::pair<std::uint64_t, std::uint64_t>;
  Identity identity() const { return identity_; }

 private:
  std::size_t read(std::uint64_t offset, char* to, std::size_t count) override;

  std::uint64_t size_ = 0;
  Identity identity_;
  int file_;
};

}  // namespace cuda_arch_auto
