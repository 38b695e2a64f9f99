#include "nvcc/journal.h"

#include <uv.h>

#include "reader/host.h"

namespace cuda_arch_auto {

// One write to a file that is open for appending is not mixed with those of parallel calls.
bool append_to_journal(const Json& entry) {
  uv_fs_t request;
  const std::string path = environment_variable(kJournalVariable);
  const uv_file file = uv_fs_open(nullptr, &request, path.c_str(), UV_FS_O_WRONLY | UV_FS_O_APPEND, 0, nullptr);
  uv_fs_req_cleanup(&request);
  if (file < 0) { return false; }
  std::string line = entry.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  const uv_buf_t bytes = uv_buf_init(line.data(), static_cast<unsigned>(line.size()));
  const bool is_written = uv_fs_write(nullptr, &request, file, &bytes, 1, -1, nullptr) > 0;
  uv_fs_close(nullptr, &request, file, nullptr);
  return is_written;
}

}  // namespace cuda_arch_auto
