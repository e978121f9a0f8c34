// A case's types, device, kernel, patterns and coefficients.

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>
#include <vector>

#include "gpus/described.hpp"
#include "property/trial.hpp"
#include "support/queues.hpp"

namespace test::property {

using namespace clblast::detail;
using clblast::DeviceType;
using clblast::Math;
using Source = Coefficient::Source;

void Trial::draw_types() {
  const Types types = case_.routine->types;
  const auto any = [&](bool is_real, bool is_wide) {
    for (;;) {
      const Format id = family.among(kElementFormats);
      if (!(is_real && is_complex(id)) && !(is_wide && is_narrow(id))) return &type_of(id);
    }
  };
  input = output = any(types == Types::kReal || types == Types::kFloatOrDouble,
                       types == Types::kNot16Bit || types == Types::kFloatOrDouble);
  if (types == Types::kProduct && family.one_in(2)) output = &scalar_of(*input);
  if (types == Types::kConversion && !input->is_complex()) output = any(true, false);
}

void Trial::draw_device() {
  DeviceFacts device = context_of(q).facts;
  // Under a limit on loops, the plans for other devices would only be refused.
  if (!family.one_in(3) && device.loop_limit == 0) {
    device.type = family.among({DeviceType::kCpu, DeviceType::kGpu, DeviceType::kGpu});
    device.family = family.among(
        {Family::kOther, Family::kMali, bench_.groups_may_wait ? Family::kNvidia : Family::kOther});
    device.driver = device.family == Family::kNvidia ? Driver::kNvidia : Driver::kOther;
    device.vector_bytes = family.among({16, 32, 64});
    device.private_bytes = family.among({4096, 32768});
    device.compute_units = draw.among({1, 2, 7, 132});
    // Small grids make a launch go in several parts. The case's number leaves the draws as they
    // are.
    if (case_.index % 4 == 1) device.max_grid_size = device.type == DeviceType::kCpu ? 3 : 1000;
    q = simulating(q, device);
  }
  note("planned for ", device.type == DeviceType::kCpu ? "a CPU" : "a GPU", " with ",
       device.compute_units, " units");
}

void Trial::forbid_simulated_waiting() {
  DeviceFacts device = target_of(Internals::of(q)).device;
  if (device.driver != Driver::kNvidia) return;
  device.driver = context_of(q).facts.driver;
  q = simulating(q, device);
}

/// For a bench with a matrix unit, this draws the types, the device and the kernel.
void Trial::draw_matrix_unit() {
  const DescribedGpu& gpu = *bench_.matrix_unit;
  const MatrixUnitBackend& unit = matrix_unit_of(gpu);
  do {
    draw_types();
  } while (unit.instruction_for(gpu.facts(), input->id) == nullptr);
  const MatrixUnitShape shape = family.among(unit.instruction_for(gpu.facts(), input->id)->shapes);
  const Index slices = family.one_in(3) ? draw.between(2, 5) : 1;
  q = forcing(simulating(q, gpu.facts()), on_matrix_unit(unit, shape, slices));
  note("planned for the matrix unit of ", gpu.name);
}

void Trial::draw_product_kernel() {
  const Math math = family.among({Math::kDefault, Math::kTf32, Math::kSplit});
  const auto vendor_kernels =
      family.among({clblast::VendorKernels::kAll, clblast::VendorKernels::kAll,
                    clblast::VendorKernels::kUnpatched});
  q = q.with(math).with(vendor_kernels);
  Target target = target_of(Internals::of(q));
  target.device.max_group_size = bench_.group_limit;
  const bool has_tensor_cores = nvidia::reason_against_tensor_cores(input->id, target) == nullptr;

  const Index slices = family.one_in(3) ? draw.between(2, 5) : 1;
  std::optional<GemmVariant> variant = direct(slices);
  switch (family.between(0, has_tensor_cores ? 15 : 7)) {
    case 0:
    case 1:
      variant.reset();
      break;
    case 2:
      break;
    case 3: {
      PanelShape shape = panel_shape(family.among({16, 32, 64}), input->id);
      // Small blocks, so that small problems have several each way.
      shape.pack_rows = 32;
      shape.step_depth = draw.among({5, 24, 256});
      shape.largest_block = draw.among({48, 1536});
      variant = packed(shape, slices);
      break;
    }
    case 4:
    case 5:
    case 6: {
      const TileShape shape = family.among(tile_shapes(input->id));
      if (can_run(shape, target.device, input->id)) variant = tiled(shape, slices);
      break;
    }
    case 7: {
      const std::vector<TileShape> shapes =
          default_tile_shapes(gpu_named("adreno").facts(), input->id, Staging::kRegisters);
      const TileShape shape = family.among(shapes);
      if (group_size(shape) <= bench_.group_limit) variant = in_registers(shape, slices);
      break;
    }
    default: {
      const nvidia::TensorShape shape = family.among(nvidia::tensor_shapes(input->id, math));
      variant = on_tensor_cores(shape, slices);
      if (is_wgmma(shape)) q = q.with(clblast::VendorKernels::kAll);
    }
  }
  if (target.device.loop_limit > 0) variant.reset();
  if (variant) q = forcing(q, *variant);
  note("Math ", static_cast<int>(math), variant ? ", forced kernel" : "");

  if (!has_tensor_cores || needs_fp64(input->id)) return;
  if (variant && variant->backend != &nvidia::kTensorCores) return;
  if (math == Math::kSplit && !is_narrow(input->id)) {
    more_terms_ = 50;
  } else {
    sum_roundoff_factor_ = 2;
    if (!is_narrow(input->id)) factor_roundoff_ = rounding_of<float>(math).factor_roundoff;
  }
}

Index Trial::fitted(Index size) {
  if (size < 12) outcome_.is_trivial = true;
  return has_whole_packets_ ? round_up(size, kPacket) : size;
}

Pattern Trial::triangle(bool may_be_unit, std::initializer_list<Storage> storages) {
  Pattern pattern{family.among(storages)};
  const Index bandwidth = pattern.storage == Storage::kBand ? band().below : Pattern::kAll;
  pattern.below = draw.one_in(2) ? bandwidth : 0;
  pattern.above = bandwidth - pattern.below;
  pattern.is_unit = may_be_unit && draw.one_in(3);
  return pattern;
}

Pattern Trial::band() {
  const Index widest = draw.among({2, 30, 100, 300});
  return {Storage::kBand, draw.between(0, widest), draw.between(0, widest)};
}

void Trial::make_batch() {
  is_batch_ = true;
  count_ = draw.one_in(10) ? draw.between(0, 1) : draw.among({2, 3, 4, 6});
  batch_source_ = draw.among({Source::kHost, Source::kHostList, Source::kDeviceList});
}

const Coefficient& Trial::alpha(bool is_real) {
  const Coefficient& alpha = coefficient("alpha", is_real);
  if (std::count(alpha.values.begin(), alpha.values.end(), Exact(0)) > 0)
    outcome_.is_trivial = true;
  return alpha;
}

const Coefficient& Trial::coefficient(const char* name, bool is_real) {
  Coefficient& made = coefficients_.emplace_back();
  made.source =
      is_batch_ ? batch_source_
                : draw.among({Source::kHost, Source::kHost, Source::kDevice, Source::kDeviceReal});
  const Type& type =
      is_real || made.source == Source::kDeviceReal ? real_of(*input) : scalar_of(*input);
  const Index count = made.source >= Source::kHostList ? count_ : 1;
  const auto part = [&] {
    const auto hundredths = static_cast<long double>(draw.between(-200, 200)) / 100;
    return data == Data::kRandom ? hundredths : std::round(hundredths);
  };
  for (Index i = 0; i < count; ++i) {
    made.values.push_back(type.rounded(
        draw.among<Exact>({0, 1, -1, part(), {part(), part()}, {part(), part()}, {2, part()}})));
    note(name, " = ", made.values.back(), " from source ", static_cast<int>(made.source));
  }
  if (made.source == Source::kHost || made.source == Source::kHostList) return made;

  // The family's draws must not depend on the source.
  const Draws before = std::exchange(family, Draws(name, case_.seed, case_.index));
  made.on_device = &in({.name = name,
                        .rows = count,
                        .type = &type,
                        .stays_finite = true,
                        .edit = [&](HostMatrix& list, Index) { list.elements = made.values; }});
  family = before;
  return made;
}

}  // namespace test::property
