title: Why is my LLM slow?
presenter: The systems course
let:
  layers: 80
  key_heads: 8
  context: 8192
  batch: 8
  weights: 16 GB
  cache: ${2 * my.layers * my.key_heads * 128 * my.context * 2 B}
  model: ${llm(layers=32, width=4096, heads=32, kv_heads=8, ffn=14336, vocab=128256, batch=my.batch, context=1024)}
chapters:
  - id: open
    title: Why is my LLM slow?
    scene: title
    with: {subtitle: "Week 7: counting bytes", logo: logo.svg}
    beats:
      - say: Today we count bytes.
  - id: cache
    title: What one request remembers
    scene: board
    items:
      ask: {text: Why does one token take *so long*?}
      rule:
        formula: 2 dot L dot H dot d dot n
        terms: {L: layers, H: key heads, d: numbers in a head, n: tokens so far}
      size: {number: "${my.cache}", caption: for one request}
      runs: {chart: runs.csv, x: batch, y: tokens_per_s}
      loop: {code: gemv.py, lines: 5-13}
    beats:
      - {say: A question., show: ask}
      - {say: A rule., show: rule, focus: [rule.L, rule.H, rule.d, rule.n]}
      - {say: A size., show: [rule, size]}
      - {say: Its sum., show: size.working, focus: size.context}
      - {say: Runs., show: [runs, size]}
      - {say: Code., show: loop}
      - {say: Loads., focus: loop.11-12}
      - {say: All., show: [ask, runs, loop]}
      - {say: One line., focus: loop.7}
  - id: speed
    title: How fast it can be
    scene: board
    items:
      links:
        bars:
          PCIe: {value: "${my.weights / 64 GB/s}", color: waste}
          NVLink: ${my.weights / 450 GB/s}
          HBM: ${my.weights / gpu.memory.bandwidth}
        caption: to read the weights once
      rate:
        chart:
          ceiling: ${my.model.decode.tokens_per_second}
          measured: {data: runs.csv, y: tokens_per_s, against: ceiling}
        sweep: my.batch
        from: 1
        to: 64
        y_unit: tokens/s
        y_title: speed
        marks:
          batch of 32: {x: 32, on: ceiling}
          target: {y: 4000}
      time:
        formula: '"time" = "bytes" / "bandwidth"'
        terms: {bytes: all the weights, bandwidth: what HBM delivers}
      cards:
        table:
          - [level, size, latency]
          - [shared memory, "${gpu.sm.l1_and_shared}", short]
          - [L2 cache, "${gpu.l2}", longer]
          - [HBM, "${gpu.memory.capacity}", longest]
      sizes: {chart: "${3 µs + x / gpu.memory.bandwidth}", from: 1 KB, to: 1 GB, log: both, x: size, y: time}
    beats:
      - {say: Two., show: links.2-3}
      - {say: Three., show: links}
      - {say: Why., show: [links, time], focus: [time.bytes, time.bandwidth]}
      - {say: Curve., show: [rate.ceiling, rate.measured]}
      - {say: Marks., show: rate, focus: rate.batch of 32}
      - {say: Table., show: cards, focus: cards.L2 cache}
      - {say: Both., show: [sizes, cards]}
  - id: machine
    title: The machine
    scene: board
    items:
      die: {diagram: die}
      sm: {diagram: sm}
      levels: {diagram: hierarchy}
      pipe: {diagram: pipe, jobs: {reply: "${my.model.decode}", prompt: "${my.model.prefill}"}}
      warp: {diagram: warp}
      wait: {number: "${my.weights / gpu.memory.bandwidth}"}
      shot: {image: logo.svg, regions: {dot: [0%, 0%, 34%, 100%]}, caption: a logo}
    beats:
      - {say: Die., show: die, focus: die.memory}
      - {say: Two., show: [die, sm]}
      - {say: SM., show: sm, focus: sm.tensor_cores}
      - {say: Levels., show: levels}
      - {say: Pipe., show: [pipe, wait.working]}
      - {say: Warp., show: warp, focus: warp.0-7}
      - {say: Image., show: shot, focus: shot.dot}
      - {say: Reply., show: pipe.reply}
      - {say: Prompt., show: pipe.prompt}
