#pragma once

#include <future>
#include <vector>

#include "trace/reader.h"

namespace barehand::cli {

/// Parsing takes longer than all the rest of a replay, so it runs one batch ahead on another thread.
class ReadAhead {
public:
    struct Batch {
        std::vector<trace::Frame> frames;
        std::uintmax_t bytes_read = 0;
    };

    /// The reader is not to be touched until next() has returned an empty batch.
    explicit ReadAhead(trace::Reader& reader) : reader_(reader) { start(); }

    /// Throws what the reader threw.
    Batch next() {
        Batch batch = coming_.get();
        if (!batch.frames.empty()) {
            start();
        }
        return batch;
    }

private:
    static constexpr std::size_t kBatchFrames = 64;

    void start() {
        coming_ = std::async(std::launch::async, [&reader = reader_] {
            Batch batch;
            batch.frames.reserve(kBatchFrames);
            for (std::optional<trace::Frame> frame;
                 batch.frames.size() < kBatchFrames && (frame = reader.next());) {
                batch.frames.push_back(std::move(*frame));
            }
            batch.bytes_read = reader.bytes_read();
            return batch;
        });
    }

    trace::Reader& reader_;
    std::future<Batch> coming_;
};

}  // namespace barehand::cli
