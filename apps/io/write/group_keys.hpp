// Groups' keys, as the writers of 2D and 3D hulls spell them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "dataset/row_groups.hpp"
#include "io/bytes/output_file.hpp"

namespace taut::io {

/// A column's keys are numbers in JSON if they all read back as they were written.
class json_keys {
 public:
  explicit json_keys(const row_groups& groups);

  [[nodiscard]] std::vector<std::string> of(std::size_t g) const;

 private:
  const row_groups* groups_;
  std::vector<bool> numeric_;
};

/// The first few groups, in aligned columns. row(0) is the header, and the others are the groups.
void write_first_groups(output_file& out, std::size_t groups,
                        const std::function<std::vector<std::string>(std::size_t)>& row);

}  // namespace taut::io
