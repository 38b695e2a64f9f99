#include "input.h"

#include <uv.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "errors.h"

namespace cuda_arch_auto {
namespace {

// Headers lie far apart in a large library, so reading further ahead only costs time.
constexpr std::size_t kReadAhead = 4096;

int checked(int result, uv_fs_t& request) {
  uv_fs_req_cleanup(&request);
  if (result < 0) { throw ReadError(uv_strerror(result)); }
  return result;
}

void close_file(int file) {
  uv_fs_t request;
  uv_fs_close(nullptr, &request, file, nullptr);
  uv_fs_req_cleanup(&request);
}

}  // namespace

std::string_view Input::need(std::uint64_t offset, std::size_t count) {
  const std::string_view bytes = view(offset, count);
  if (bytes.size() < count) {
    throw Malformed("truncated: it should hold at least " + std::to_string(offset + count) + " bytes");
  }
  return bytes;
}

std::string_view MemoryInput::view(std::uint64_t offset, std::size_t count) {
  return offset < bytes_.size() ? bytes_.substr(offset, count) : std::string_view();
}

std::string_view Slice::view(std::uint64_t offset, std::size_t count) {
  if (offset >= size_) { return {}; }
  return whole_.view(offset_ + offset, std::min<std::uint64_t>(count, size_ - offset));
}

std::optional<std::uint64_t> Slice::size() const { return whole_.size() ? std::optional(size_) : std::nullopt; }

std::string_view BufferedInput::view(std::uint64_t offset, std::size_t count) {
  if (offset < start_ || offset + count > start_ + filled_) { refill(offset, count); }
  return std::string_view(buffer_.data(), filled_).substr(offset - start_, count);
}

void BufferedInput::refill(std::uint64_t offset, std::size_t count) {
  const bool overlaps = offset >= start_ && offset < start_ + filled_;
  const std::size_t kept = overlaps ? start_ + filled_ - offset : 0;
  if (overlaps) { std::memmove(buffer_.data(), buffer_.data() + (offset - start_), kept); }
  start_ = offset;
  filled_ = kept;

  const std::size_t wanted = std::max(count, kReadAhead);
  buffer_.resize(std::max(buffer_.size(), wanted));
  while (filled_ < count) {
    const std::size_t added = read(start_ + filled_, buffer_.data() + filled_, wanted - filled_);
    if (added == 0) { break; }
    filled_ += added;
  }
}

FileInput::FileInput(const std::filesystem::path& path) {
  uv_fs_t request;
  file_ = checked(uv_fs_open(nullptr, &request, path.u8string().c_str(), UV_FS_O_RDONLY, 0, nullptr), request);
  const int status = uv_fs_fstat(nullptr, &request, file_, nullptr);
  if (status < 0) {
    close_file(file_);
  } else {
    size_ = request.statbuf.st_size;
    identity_ = {request.statbuf.st_dev, request.statbuf.st_ino};
  }
  checked(status, request);
}

FileInput::~FileInput() { close_file(file_); }

std::size_t FileInput::read(std::uint64_t offset, char* to, std::size_t count) {
  if (offset >= size_) { return 0; }
  uv_fs_t request;
  const uv_buf_t buffer = uv_buf_init(to, static_cast<unsigned>(count));
  const auto position = static_cast<std::int64_t>(offset);
  return checked(uv_fs_read(nullptr, &request, file_, &buffer, 1, position, nullptr), request);
}

}  // namespace cuda_arch_auto
