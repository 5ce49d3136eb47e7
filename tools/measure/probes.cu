// Kernels that each isolate one property of the card. Results are stored so that none is optimised away.

#define CHAIN 2048

__global__ void fma_chain(float* out, long long* cycles, float a) {
  float v = out[0];
  for (int pass = 0; pass < 2; pass++) {  // The first pass fills the instruction cache.
    long long start = clock64();
#pragma unroll
    for (int k = 0; k < CHAIN; k++) asm volatile("fma.rn.f32 %0, %0, %1, %0;" : "+f"(v) : "f"(a));
    *cycles = clock64() - start;
  }
  out[0] = v;
}

__global__ void shared_chain(float* out, long long* cycles, float) {
  __shared__ unsigned next[32];
  unsigned at = (unsigned)__cvta_generic_to_shared(next);
  for (int k = 0; k < 32; k++) next[k] = at + 4 * ((k + 1) % 32);
  __syncthreads();
  at += 4 * threadIdx.x;
  for (int pass = 0; pass < 2; pass++) {
    long long start = clock64();
#pragma unroll
    for (int k = 0; k < CHAIN; k++) asm volatile("ld.shared.u32 %0, [%0];" : "+r"(at) : : "memory");
    *cycles = clock64() - start;
  }
  out[0] = at;
}

// Each line holds the address of the next. The first pass leaves the caches as a long loop would.
__global__ void global_chain(unsigned long long* lines, long long* cycles, int loads) {
  unsigned long long at = (unsigned long long)lines + threadIdx.x;
  for (int pass = 0; pass < 2; pass++) {
    long long start = clock64();
#pragma unroll 32
    for (int k = 0; k < loads; k++) asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(at) : : "memory");
    *cycles = clock64() - start;
  }
  lines[1] = at;
}

// Each PATH has its own constants, so the compiler cannot merge two of them.
template <int PATH>
__device__ __noinline__ float work(float v, int rounds) {
#pragma unroll 1
  for (int round = 0; round < rounds; round++)
#pragma unroll
    for (int k = 0; k < 64; k++) v = v * (0.5f + 0.01f * PATH) + (1.0f + PATH);
  return v;
}

__global__ void busy(float* out, int rounds) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = work<0>(threadIdx.x + 1.0f, rounds);
}

__global__ void split(float* out, int rounds, int paths, int neighbours) {
  float v = threadIdx.x + 1.0f;
  switch (threadIdx.x / neighbours % paths) {
    case 0: v = work<0>(v, rounds); break;
    case 1: v = work<1>(v, rounds); break;
    case 2: v = work<2>(v, rounds); break;
    case 3: v = work<3>(v, rounds); break;
    case 4: v = work<4>(v, rounds); break;
    case 5: v = work<5>(v, rounds); break;
    case 6: v = work<6>(v, rounds); break;
    default: v = work<7>(v, rounds);
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

// The data is positive, so these two never store; the compiler cannot know that.
__global__ void strided(const float* x, float* out, long long stride) {
  long long first = blockIdx.x * 8LL * blockDim.x + threadIdx.x;
  float sum = 0;
#pragma unroll
  for (int k = 0; k < 8; k++) sum += x[(first + k * blockDim.x) * stride];
  if (sum < 0) *out = sum;
}

__global__ void one_in_flight(const float4* x, float* out, int n) {
  float sum = 0;
#pragma unroll 1
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float4 v = x[i];
    sum += (v.x + v.y) + (v.z + v.w);
  }
  if (sum < 0) *out = sum;
}

// Each thread goes round its own few elements, with loads that skip L1. Were they shared, the card would
// merge requests for one line on their way to L2, and L2 would seem faster than it is.
__global__ void around_l2(const float4* x, float* out, int own, int loads) {
  int first = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x, at = 0;
  float sum = 0;
#pragma unroll 1
  for (int done = 0; done < loads; done += 8) {
    float4 v[8];
#pragma unroll
    for (int k = 0; k < 8; k++, at = at + 1 == own ? 0 : at + 1) v[k] = __ldcg(x + first + at * threads);
#pragma unroll
    for (int k = 0; k < 8; k++) sum += (v[k].x + v[k].y) + (v[k].z + v[k].w);
  }
  if (sum < 0) *out = sum;
}

// A mark in the profiler's list of kernels.
__global__ void end_of_count(int) {}

template <int STEPS>
__global__ void read_compute_write(const float4* x, float4* y, float a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 v = x[i];
#pragma unroll 256
  for (int k = 0; k < STEPS; k++)
    v = make_float4(v.x * a + 0.5f, v.y * a + 0.5f, v.z * a + 0.5f, v.w * a + 0.5f);
  y[i] = v;
}
