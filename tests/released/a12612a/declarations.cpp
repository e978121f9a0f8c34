// This file only has to compile. It includes every public header, and then holds the enumerators
// to their values and the concepts, aliases and 16-bit types to their meaning.

#include <complex>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

// Each header comes before those that include it, and is followed by the names that it declares.
// NOLINTBEGIN(misc-unused-using-decls)

#include <clblast/status.hpp>
using clblast::StatusCode;

#include <clblast/layout.hpp>
using clblast::Layout;

#include <clblast/triangle.hpp>
using clblast::Triangle;

#include <clblast/half.hpp>
using clblast::BFloat16;
using clblast::Half;

#include <clblast/element.hpp>
using clblast::ComplexElement;
using clblast::CopiesTo;
using clblast::Element;
using clblast::ProductElement;
using clblast::Real;
using clblast::RealElement;
using clblast::Scalar;

#include <clblast/event.hpp>
using clblast::Event;

#include <clblast/kernel_mode.hpp>
using clblast::KernelMode;

#include <clblast/options.hpp>
using clblast::Activation;
using clblast::DeviceType;
using clblast::Math;
using clblast::VendorKernels;

#include <clblast/device.hpp>
using clblast::default_device;
using clblast::Device;
using clblast::devices;

#include <clblast/profiling.hpp>
using clblast::Profiling;

#include <clblast/queue.hpp>
using clblast::Dependency;
using clblast::Queue;

#include <clblast/band_view.hpp>
using clblast::BandView;

#include <clblast/scalar_view.hpp>
using clblast::ScalarView;

#include <clblast/vector_view.hpp>
using clblast::VectorView;

#include <clblast/matrix_view.hpp>
using clblast::MatrixView;

#include <clblast/triangle_view.hpp>
using clblast::TriangleView;

#include <clblast/buffer.hpp>
using clblast::Buffer;

#include <clblast/adaptors.hpp>
using clblast::adjoint;
using clblast::as_const;
using clblast::conjugated;
using clblast::lower;
using clblast::transposed;
using clblast::unit_lower;
using clblast::unit_upper;
using clblast::upper;

#include <clblast/batch.hpp>
using clblast::adjoint;
using clblast::as_const;
using clblast::Batch;
using clblast::batch;
using clblast::conjugated;
using clblast::lower;
using clblast::transposed;
using clblast::unit_lower;
using clblast::unit_upper;
using clblast::upper;

#include <clblast/cache.hpp>
using clblast::clear_cache;
using clblast::scratch_limit;
using clblast::set_cache_directory;
using clblast::set_scratch_limit;

#include <clblast/convolution.hpp>
using clblast::Convolution;
using clblast::Extent;
using clblast::Padding;

#include <clblast/operands.hpp>
using clblast::BandOperand;
using clblast::CoefficientFor;
using clblast::CoefficientForOutput;
using clblast::CoefficientListFor;
using clblast::DeviceScalarFor;
using clblast::ElementOf;
using clblast::MatrixBandOrBatch;
using clblast::MatrixOperand;
using clblast::MatrixOrBatch;
using clblast::ProductOutput;
using clblast::SameElement;
using clblast::TriangleOperand;
using clblast::TriangleOrBatch;
using clblast::VectorOf;
using clblast::VectorOperand;
using clblast::VectorOrBatch;
using clblast::WritableMatrix;
using clblast::WritableMatrixOrBatch;
using clblast::WritableScalarOf;
using clblast::WritableTriangle;
using clblast::WritableVector;
using clblast::WritableVectorOrBatch;

#include <clblast/epilogue.hpp>
using clblast::Bias;
using clblast::col_bias;
using clblast::Fused;
using clblast::fused;
using clblast::row_bias;

#include <clblast/error.hpp>
using clblast::BuildError;
using clblast::Error;

#include <clblast/kernel_choice.hpp>
using clblast::KernelChoice;

#include <clblast/explain.hpp>
using clblast::explain;

#include <clblast/log.hpp>
using clblast::CallRecord;
using clblast::set_log_callback;

#include <clblast/profile.hpp>
using clblast::load_profile;

#include <clblast/result.hpp>
using clblast::Result;

#include <clblast/routines/extra/convolution.hpp>
using clblast::col2im;
using clblast::convgemm;
using clblast::im2col;

#include <clblast/routines/extra/omatcopy.hpp>
using clblast::copy;
using clblast::omatcopy;

#include <clblast/routines/level1/elementwise.hpp>
using clblast::axpby;
using clblast::axpy;
using clblast::copy;
using clblast::fill;
using clblast::hadamard;
using clblast::ratio_or_zero;
using clblast::rscl;
using clblast::scal;
using clblast::swap;

#include <clblast/routines/level1/laswp.hpp>
using clblast::laswp;

#include <clblast/routines/level1/reductions.hpp>
using clblast::asum;
using clblast::dot;
using clblast::dotc;
using clblast::iamax;
using clblast::iamin;
using clblast::imax;
using clblast::imin;
using clblast::nrm2;
using clblast::sum;

#include <clblast/routines/level1/rotations.hpp>
using clblast::rot;
using clblast::rotg;
using clblast::rotm;
using clblast::rotmg;

#include <clblast/routines/level2/products.hpp>
using clblast::gemv;
using clblast::hemv;
using clblast::symv;

#include <clblast/routines/level2/rank_updates.hpp>
using clblast::ger;
using clblast::gerc;
using clblast::her;
using clblast::her2;
using clblast::syr;
using clblast::syr2;

#include <clblast/routines/level2/triangular.hpp>
using clblast::trmv;
using clblast::trsv;

#include <clblast/routines/level3/gemm.hpp>
using clblast::gemm;
using clblast::gemmt;

#include <clblast/side.hpp>
using clblast::Side;

#include <clblast/routines/level3/rank_updates.hpp>
using clblast::her2k;
using clblast::herk;
using clblast::syr2k;
using clblast::syrk;

#include <clblast/routines/level3/symmetric.hpp>
using clblast::hemm;
using clblast::symm;

#include <clblast/routines/level3/triangular.hpp>
using clblast::trmm;
using clblast::trsm;

#include <clblast/self_test_report.hpp>
using clblast::SelfTestCheck;
using clblast::SelfTestReport;

#include <clblast/self_test.hpp>
using clblast::self_test;

#include <clblast/warm_up.hpp>
using clblast::warm_up;

#include <clblast/clblast.hpp>

#include <clblast/eigen.hpp>
using clblast::to_device;
using clblast::to_eigen;

#include <clblast/compat/options.hpp>
using clblast::Diagonal;
using clblast::Precision;
using clblast::Transpose;

#include <clblast/compat/batched.hpp>
using clblast::AxpyBatched;
using clblast::GemmBatched;
using clblast::GemmStridedBatched;

#include <clblast/compat/level1.hpp>
using clblast::Amax;
using clblast::Amin;
using clblast::Asum;
using clblast::Axpy;
using clblast::Copy;
using clblast::Dot;
using clblast::Dotc;
using clblast::Dotu;
using clblast::Max;
using clblast::Min;
using clblast::Nrm2;
using clblast::Rot;
using clblast::Rotg;
using clblast::Rotm;
using clblast::Rotmg;
using clblast::Scal;
using clblast::Sum;
using clblast::Swap;

#include <clblast/compat/level2.hpp>
using clblast::Gbmv;
using clblast::Gemv;
using clblast::Ger;
using clblast::Gerc;
using clblast::Geru;
using clblast::Hbmv;
using clblast::Hemv;
using clblast::Her;
using clblast::Her2;
using clblast::Hpmv;
using clblast::Hpr;
using clblast::Hpr2;
using clblast::Sbmv;
using clblast::Spmv;
using clblast::Spr;
using clblast::Spr2;
using clblast::Symv;
using clblast::Syr;
using clblast::Syr2;
using clblast::Tbmv;
using clblast::Tbsv;
using clblast::Tpmv;
using clblast::Tpsv;
using clblast::Trmv;
using clblast::Trsv;

#include <clblast/compat/level3.hpp>
using clblast::Gemm;
using clblast::GemmTempBufferSize;
using clblast::Hemm;
using clblast::Her2k;
using clblast::Herk;
using clblast::Symm;
using clblast::Syr2k;
using clblast::Syrk;
using clblast::Trmm;
using clblast::Trsm;

#include <clblast/compat/cache.hpp>
using clblast::ClearCache;
using clblast::FillCache;

#include <clblast/compat/extensions.hpp>
using clblast::Col2im;
using clblast::Convgemm;
using clblast::Had;
using clblast::Im2col;
using clblast::Omatcopy;

#include <clblast/compat/tuning.hpp>
using clblast::OverrideParameters;
using clblast::RetrieveParameters;
using clblast::TuneCopy;
using clblast::TuneInvert;
using clblast::TunePad;
using clblast::TunePadtranspose;
using clblast::TuneTranspose;
using clblast::TuneXaxpy;
using clblast::TuneXdot;
using clblast::TuneXgemm;
using clblast::TuneXgemmDirect;
using clblast::TuneXgemv;
using clblast::TuneXger;

#include <clblast.h>

#include <clblast_c.h>

#include <clblast_half.h>

// NOLINTEND(misc-unused-using-decls)

static_assert(CLBLAST_VERSION_MAJOR * 10000 + CLBLAST_VERSION_MINOR * 100 + CLBLAST_VERSION_PATCH >=
              10700);

static_assert(static_cast<int>(Transpose::kNo) == 111);
static_assert(static_cast<int>(Transpose::kYes) == 112);
static_assert(static_cast<int>(Transpose::kConjugate) == 113);

static_assert(static_cast<int>(Diagonal::kNonUnit) == 131);
static_assert(static_cast<int>(Diagonal::kUnit) == 132);

static_assert(static_cast<int>(Precision::kHalf) == 16);
static_assert(static_cast<int>(Precision::kSingle) == 32);
static_assert(static_cast<int>(Precision::kDouble) == 64);
static_assert(static_cast<int>(Precision::kComplexSingle) == 3232);
static_assert(static_cast<int>(Precision::kComplexDouble) == 6464);
static_assert(static_cast<int>(Precision::kAny) == -1);

static_assert(static_cast<int>(KernelMode::kCrossCorrelation) == 151);
static_assert(static_cast<int>(KernelMode::kConvolution) == 152);

static_assert(static_cast<int>(Layout::kRowMajor) == 101);
static_assert(static_cast<int>(Layout::kColMajor) == 102);

static_assert(static_cast<int>(Profiling::kOff) == 0);
static_assert(static_cast<int>(Profiling::kOn) == 1);

static_assert(static_cast<int>(Side::kLeft) == 141);
static_assert(static_cast<int>(Side::kRight) == 142);

static_assert(static_cast<int>(StatusCode::kSuccess) == 0);
static_assert(static_cast<int>(StatusCode::kOpenCLCompilerNotAvailable) == -3);
static_assert(static_cast<int>(StatusCode::kTempBufferAllocFailure) == -4);
static_assert(static_cast<int>(StatusCode::kOpenCLOutOfResources) == -5);
static_assert(static_cast<int>(StatusCode::kOpenCLOutOfHostMemory) == -6);
static_assert(static_cast<int>(StatusCode::kOpenCLBuildProgramFailure) == -11);
static_assert(static_cast<int>(StatusCode::kInvalidValue) == -30);
static_assert(static_cast<int>(StatusCode::kInvalidCommandQueue) == -36);
static_assert(static_cast<int>(StatusCode::kInvalidMemObject) == -38);
static_assert(static_cast<int>(StatusCode::kInvalidBinary) == -42);
static_assert(static_cast<int>(StatusCode::kInvalidBuildOptions) == -43);
static_assert(static_cast<int>(StatusCode::kInvalidProgram) == -44);
static_assert(static_cast<int>(StatusCode::kInvalidProgramExecutable) == -45);
static_assert(static_cast<int>(StatusCode::kInvalidKernelName) == -46);
static_assert(static_cast<int>(StatusCode::kInvalidKernelDefinition) == -47);
static_assert(static_cast<int>(StatusCode::kInvalidKernel) == -48);
static_assert(static_cast<int>(StatusCode::kInvalidArgIndex) == -49);
static_assert(static_cast<int>(StatusCode::kInvalidArgValue) == -50);
static_assert(static_cast<int>(StatusCode::kInvalidArgSize) == -51);
static_assert(static_cast<int>(StatusCode::kInvalidKernelArgs) == -52);
static_assert(static_cast<int>(StatusCode::kInvalidLocalNumDimensions) == -53);
static_assert(static_cast<int>(StatusCode::kInvalidLocalThreadsTotal) == -54);
static_assert(static_cast<int>(StatusCode::kInvalidLocalThreadsDim) == -55);
static_assert(static_cast<int>(StatusCode::kInvalidGlobalOffset) == -56);
static_assert(static_cast<int>(StatusCode::kInvalidEventWaitList) == -57);
static_assert(static_cast<int>(StatusCode::kInvalidEvent) == -58);
static_assert(static_cast<int>(StatusCode::kInvalidOperation) == -59);
static_assert(static_cast<int>(StatusCode::kInvalidBufferSize) == -61);
static_assert(static_cast<int>(StatusCode::kInvalidGlobalWorkSize) == -63);
static_assert(static_cast<int>(StatusCode::kNotImplemented) == -1024);
static_assert(static_cast<int>(StatusCode::kInvalidMatrixA) == -1022);
static_assert(static_cast<int>(StatusCode::kInvalidMatrixB) == -1021);
static_assert(static_cast<int>(StatusCode::kInvalidMatrixC) == -1020);
static_assert(static_cast<int>(StatusCode::kInvalidVectorX) == -1019);
static_assert(static_cast<int>(StatusCode::kInvalidVectorY) == -1018);
static_assert(static_cast<int>(StatusCode::kInvalidDimension) == -1017);
static_assert(static_cast<int>(StatusCode::kInvalidLeadDimA) == -1016);
static_assert(static_cast<int>(StatusCode::kInvalidLeadDimB) == -1015);
static_assert(static_cast<int>(StatusCode::kInvalidLeadDimC) == -1014);
static_assert(static_cast<int>(StatusCode::kInvalidIncrementX) == -1013);
static_assert(static_cast<int>(StatusCode::kInvalidIncrementY) == -1012);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryA) == -1011);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryB) == -1010);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryC) == -1009);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryX) == -1008);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryY) == -1007);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryTemp) == -2050);
static_assert(static_cast<int>(StatusCode::kInvalidBatchCount) == -2049);
static_assert(static_cast<int>(StatusCode::kInvalidOverrideKernel) == -2048);
static_assert(static_cast<int>(StatusCode::kMissingOverrideParameter) == -2047);
static_assert(static_cast<int>(StatusCode::kInvalidLocalMemUsage) == -2046);
static_assert(static_cast<int>(StatusCode::kNoHalfPrecision) == -2045);
static_assert(static_cast<int>(StatusCode::kNoDoublePrecision) == -2044);
static_assert(static_cast<int>(StatusCode::kInvalidVectorScalar) == -2043);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryScalar) == -2042);
static_assert(static_cast<int>(StatusCode::kDatabaseError) == -2041);
static_assert(static_cast<int>(StatusCode::kUnknownError) == -2040);
static_assert(static_cast<int>(StatusCode::kUnexpectedError) == -2039);
static_assert(static_cast<int>(StatusCode::kInvalidVectorZ) == -2038);
static_assert(static_cast<int>(StatusCode::kInvalidIncrementZ) == -2037);
static_assert(static_cast<int>(StatusCode::kInsufficientMemoryZ) == -2036);

static_assert(static_cast<int>(Triangle::kUpper) == 121);
static_assert(static_cast<int>(Triangle::kLower) == 122);

static_assert(static_cast<int>(DeviceType::kCpu) == 0);
static_assert(static_cast<int>(DeviceType::kGpu) == 1);
static_assert(static_cast<int>(DeviceType::kOther) == 2);

static_assert(static_cast<int>(Math::kDefault) == 0);
static_assert(static_cast<int>(Math::kTf32) == 1);
static_assert(static_cast<int>(Math::kSplit) == 2);

static_assert(static_cast<int>(VendorKernels::kNone) == 0);
static_assert(static_cast<int>(VendorKernels::kUnpatched) == 1);
static_assert(static_cast<int>(VendorKernels::kAll) == 2);

static_assert(static_cast<int>(Activation::kNone) == 0);
static_assert(static_cast<int>(Activation::kRelu) == 1);
static_assert(static_cast<int>(Activation::kGelu) == 2);

using Complex = std::complex<float>;
using Vector = VectorView<float>;
using Matrix = MatrixView<float>;
using Band = BandView<float>;
using Triangular = TriangleView<float>;

static_assert(Element<float> && Element<double> && Element<Half> && Element<BFloat16>);
static_assert(RealElement<float> && RealElement<double> && RealElement<Half> &&
              RealElement<BFloat16>);
static_assert(ComplexElement<Complex> && ComplexElement<std::complex<double>>);
static_assert(std::same_as<Scalar<Half>, float> && std::same_as<Scalar<Complex>, Complex>);
static_assert(std::same_as<Real<BFloat16>, float> &&
              std::same_as<Real<std::complex<double>>, double>);
static_assert(ProductElement<double, double> && ProductElement<float, Half>);
static_assert(CopiesTo<Complex, Complex> && CopiesTo<double, BFloat16>);

static_assert(std::same_as<ElementOf<const MatrixView<const float>&>, float>);
static_assert(std::same_as<Buffer<float>::value_type, float>);
static_assert(std::same_as<VectorView<const float>::value_type, float>);
static_assert(std::same_as<ScalarView<const float>::element_type, const float>);
static_assert(std::same_as<Batch<MatrixView<const float>>::element_type, const float>);
static_assert(std::same_as<Batch<Matrix>::value_type, float>);
static_assert(std::same_as<Fused<Matrix>::value_type, float>);

static_assert(VectorOperand<const Buffer<float>&> && VectorOperand<VectorView<const float>>);
static_assert(MatrixOperand<Matrix> && TriangleOperand<Triangular> && BandOperand<Band>);
static_assert(WritableVector<Buffer<float>&> && WritableVector<const Vector&>);
static_assert(WritableMatrix<Matrix> && WritableTriangle<Triangular>);
static_assert(WritableScalarOf<ScalarView<std::int64_t>, std::int64_t>);
static_assert(VectorOrBatch<Vector> && VectorOrBatch<Batch<Vector>>);
static_assert(MatrixOrBatch<Matrix> && MatrixOrBatch<Batch<Matrix>>);
static_assert(TriangleOrBatch<Triangular> && TriangleOrBatch<Batch<Triangular>>);
static_assert(MatrixBandOrBatch<Band> && MatrixBandOrBatch<Batch<Matrix>>);
static_assert(WritableVectorOrBatch<Batch<Vector>> && WritableMatrixOrBatch<Batch<Matrix>>);
static_assert(ProductOutput<Matrix> && ProductOutput<Fused<Batch<Matrix>>>);
static_assert(SameElement<Matrix, Buffer<float>> && VectorOf<Buffer<std::int64_t>, std::int64_t>);
static_assert(CoefficientFor<int, Half> && CoefficientFor<ScalarView<const float>, Half>);
static_assert(DeviceScalarFor<ScalarView<float>, Complex>);
static_assert(CoefficientListFor<std::vector<float>, Complex> && CoefficientListFor<Vector, float>);
static_assert(CoefficientForOutput<double, Matrix> && CoefficientForOutput<Vector, Batch<Matrix>>);
static_assert(Dependency<Event> && Dependency<cl::Event> && Dependency<std::vector<Event>>);

template <class T>
constexpr bool behaves_as_a_number() {
  using Limits = std::numeric_limits<T>;
  T number = 1.5;
  number += 2;
  number -= 0.5F;
  number *= 4;
  number /= 2;
  const float wide = -number;
  return wide == -6 && sizeof(T) == 2 && std::is_trivially_copyable_v<T> && T().bits() == 0 &&
         T::from_bits(number.bits()) == 6 && Limits::is_specialized &&
         Limits::lowest() == -Limits::max() && Limits::denorm_min().bits() == 1 &&
         Limits::round_error() == 0.5F && Limits::quiet_NaN().bits() > Limits::infinity().bits() &&
         Limits::signaling_NaN().bits() > Limits::infinity().bits();
}

static_assert(behaves_as_a_number<Half>() && behaves_as_a_number<BFloat16>());
static_assert(Half(1).bits() == 0x3c00 && BFloat16(1).bits() == 0x3f80);
static_assert(Half(BFloat16(2)) == 2 && BFloat16(Half(2)) == 2);

using HalfLimits = std::numeric_limits<Half>;
static_assert(HalfLimits::is_iec559 && HalfLimits::max() == 65504);
static_assert(HalfLimits::min() == 0x1p-14F && HalfLimits::epsilon() == 0x1p-10F);
static_assert(HalfLimits::digits == 11 && std::numeric_limits<BFloat16>::digits == 8);
static_assert(HalfLimits::digits10 == 3 && HalfLimits::max_digits10 == 5);
static_assert(HalfLimits::min_exponent == -13 && HalfLimits::max_exponent == 16);
static_assert(HalfLimits::min_exponent10 == -4 && HalfLimits::max_exponent10 == 4);
