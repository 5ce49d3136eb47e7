# What `source:` can name in a hardware file. Firmness says how the figure reached us:
#   primary      read in the maker's or author's own text, or measured with the method given
#   second-hand  from someone's quotation of the cited document
#   third-party  someone else's own statement or measurement
#   unverified   not checked against any document
format: 1
sources:
  hopper-in-depth:
    citation: NVIDIA Hopper Architecture In-Depth, developer.nvidia.com/blog/nvidia-hopper-architecture-in-depth/
    firmness: primary
  h100-whitepaper:
    citation: NVIDIA H100 Tensor Core GPU Architecture whitepaper v1.04, Table 3 and Figure 7
    firmness: second-hand
  a100-whitepaper:
    citation: NVIDIA A100 Tensor Core GPU Architecture whitepaper, p. 19, images.nvidia.com/aem-dam/en-zz/Solutions/data-center/nvidia-ampere-architecture-whitepaper.pdf
    firmness: primary
  ada-whitepaper:
    citation: NVIDIA Ada GPU Architecture whitepaper, Appendix A, images.nvidia.com/aem-dam/Solutions/geforce/ada/nvidia-ada-gpu-architecture.pdf
    firmness: second-hand
  blackwell-tuning:
    citation: NVIDIA Blackwell Tuning Guide, section 1.4.1.1, docs.nvidia.com/cuda/blackwell-tuning-guide/
    firmness: primary
  datasheet:
    citation: NVIDIA's datasheet for the card, or its Blackwell technical brief
    firmness: second-hand
  cuda-guides:
    citation: NVIDIA's CUDA Programming Guide (compute capability tables), tuning guides and Best Practices Guide
    firmness: second-hand
  cuda-occupancy:
    citation: cuda_occupancy.h in CUDA 13
    firmness: second-hand
  dgx-h100:
    citation: NVIDIA DGX H100 User Guide, Table 1, docs.nvidia.com/dgx/dgxh100-user-guide/introduction-to-dgxh100.html
    firmness: primary
  dgx-h100-memory:
    citation: NVIDIA DGX H100 User Guide, the system memory row of Table 1
    firmness: second-hand
  xeon-specification:
    citation: Intel's specification page for the Xeon Platinum 8480C (SKU 231730)
    firmness: second-hand
  amx-recipe:
    citation: PyTorch's recipe on Intel Advanced Matrix Extensions, citing Intel
    firmness: primary
  hbm-makers:
    citation: The HBM product pages of Micron, Samsung and SK hynix
    firmness: second-hand
  drepper:
    citation: Ulrich Drepper, What Every Programmer Should Know About Memory, Figure 2.4
    firmness: primary
  imperial-caches:
    citation: Imperial College's Advanced Computer Architecture notes, www.doc.ic.ac.uk/~phjk/AdvancedCompArchitecture/2001-02/Lectures/Ch03-Caches/node5.html
    firmness: third-party
  gpu-glossary:
    citation: Modal's GPU Glossary, github.com/modal-labs/gpu-glossary at ec7919a
    firmness: third-party
  scaling-book:
    citation: How to Scale Your Model, gpus.md, github.com/jax-ml/scaling-book at 1234196
    firmness: third-party
  ml-engineering:
    citation: Machine Learning Engineering Open Book, accelerator and network chapters, github.com/stas00/ml-engineering at 744d01e
    firmness: third-party
  chips-and-cheese:
    citation: Chips and Cheese, on the H100 PCIe, chipsandcheese.com/p/nvidias-h100-funny-l2-and-tons-of-bandwidth
    firmness: third-party
    kind: measured
  public-notes:
    citation: Public notes, device logs and shop listings with no citable address
    firmness: third-party
  h100-measurements:
    citation: Measured on one H100 SXM; the method is in measurements/h100-sxm.yaml
    firmness: primary
    kind: measured
  h200-measurements:
    citation: Measured on one H200 SXM; the method is in measurements/h200-sxm.yaml
    firmness: primary
    kind: measured
  unverified:
    citation: Commonly stated, but not checked against a document
    firmness: unverified
  illustrative:
    citation: A plausible figure chosen for the picture
    firmness: unverified
    kind: illustrative
