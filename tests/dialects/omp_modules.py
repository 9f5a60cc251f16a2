"""For each release, a module with every omp construct and most clauses, in that release's custom syntax."""

from tests.text.ops.custom_oracle import read_by

SYMBOLS = """
14-23 omp.critical.declare @lock hint(contended, speculative)
14-18 omp.reduction.declare @sum : i32 COMBINER
19-23 omp.declare_reduction @sum : i32 COMBINER
19-23 omp.declare_reduction @held : PTR init { ^bb0(%a: PTR): omp.yield(%a : PTR) }
  combiner { ^bb0(%a: PTR, %b: PTR): omp.yield(%a : PTR) } cleanup { ^bb0(%a: PTR): omp.yield }
19-23 llvm.func @copy(PTR, PTR)
19-20 omp.private {type = private} @own : PTR alloc { ^bb0(%a: PTR): %one = llvm.mlir.constant(1 : i32) : i32
  %b = llvm.alloca %one x i32 : (i32) -> PTR  omp.yield(%b : PTR) }
21-23 omp.private {type = private} @own : i32
"""
OPS = """
14-23 omp.critical(@lock) END  omp.master END  omp.barrier  omp.taskwait  omp.flush(%p : PTR)
14-16 omp.atomic.read %p = %q memory_order(acquire) hint(contended) : PTR
17-23 omp.atomic.read %p = %q memory_order(acquire) hint(contended) : READ
14-23 omp.atomic.write %p = %n memory_order(seq_cst) : PTR, i32
15-23 omp.atomic.update hint(uncontended) %p : PTR {
  ^bb0(%old: i32): %new = llvm.add %old, %n : i32  omp.yield(%new : i32) }
14-18 omp.parallel if(%if : i1) num_threads(%n : i32) proc_bind(close) END
19-23 omp.parallel if(%if) num_threads(%n : i32) proc_bind(close) END
14-23 omp.parallel allocate(%n : i32 -> %p : PTR) END
14-14 omp.parallel shared(%p : PTR, %n : i32) default(shared) END
15-23 omp.parallel { omp.cancel cancellation_construct_type(parallel) if(%if) omp.terminator }
15-18 omp.parallel reduction(@sum -> %p : PTR) END
19-19 omp.parallel reduction(byref @held %p -> %a : PTR) private(@own %q -> %b : PTR) END
20-23 omp.parallel private(@own %q -> %b : PTR) reduction(byref @held %p -> %a : PTR) END
14-14 omp.wsloop LOOP linear(%p = %n : PTR) schedule(dynamic = %n : i32, simd) collapse(2) nowait { omp.yield }
14-14 omp.wsloop LOOP schedule(static) reduction(@sum -> %p : PTR) { omp.reduction %i, %p : PTR omp.yield }
15-18 omp.wsloop linear(%p = %n : PTR) schedule(dynamic = %n : i32, monotonic, simd) nowait for LOOP { omp.yield }
15-16 omp.wsloop order(concurrent) reduction(@sum -> %p : PTR) for LOOP { omp.reduction %i, %p : PTR omp.yield }
17-18 omp.wsloop reduction(@sum -> %p : PTR) for LOOP { omp.reduction %i, %p : i32, PTR omp.yield }
15-18 omp.wsloop ordered(1) for LOOP { omp.ordered depend_type(dependsource) depend_vec(%n : i32)
  {num_loops_val = 1} omp.yield }
19-21 omp.wsloop linear(%p = %n : PTR) schedule(guided, nonmonotonic) order(reproducible:concurrent) NEST
23-23 omp.declare_simd linear(val(%p : PTR = %n : i32), %q : PTR = %n : i32) uniform(%p : PTR)
19-23 omp.wsloop nowait reduction(@sum %p -> %a : PTR) NEST
19-19 omp.wsloop { omp.simd NEST omp.terminator }
20-23 omp.wsloop { omp.simd NEST {omp.composite} } {omp.composite}
15-18 omp.simdloop if(%if) for LOOP { omp.yield }
16-18 omp.simdloop aligned(%p : PTR -> 32) simdlen(4) for LOOP { omp.yield }
19-23 omp.simd aligned(%p : PTR -> 32) nontemporal(%q : PTR) NEST
15-18 omp.taskloop if(%if) grain_size(%n : i32) reduction(@sum -> %p : PTR) for LOOP { omp.terminator }
19-19 omp.taskloop grain_size(%n : i32) in_reduction(@sum -> %p : PTR) NEST
20-22 omp.taskloop grainsize(%n : i32) in_reduction(@sum %p -> %a : PTR) NEST
21-22 omp.taskloop num_tasks(strict, %n : i32) NEST
19-23 omp.teams { omp.distribute dist_schedule_static NEST omp.terminator }
14-19 omp.sections reduction(@sum -> %p : PTR) nowait { omp.section END omp.terminator }
15-23 omp.single nowait END
19-23 omp.single copyprivate(%p -> @copy : PTR) END
15-19 omp.taskgroup task_reduction(@sum -> %p : PTR) { omp.task in_reduction(@sum -> %p : PTR) END omp.terminator }
20-23 omp.taskgroup task_reduction(@sum %p -> %a : PTR) END
15-23 omp.task if(%if) final(%if) untied END
17-23 omp.task depend(taskdependin -> %p : PTR, taskdependout -> %q : PTR) END
17-23 omp.teams num_teams(%n : i32 to %n : i32) thread_limit(%n : i32) END
14-14 omp.target if(%if : i1) device(%n : i32) thread_limit(%n : i32) nowait END
15-22 omp.target if(%if) thread_limit(%n : i32) nowait END
16-17 omp.target_enter_data if(%if : i1) map((always, to -> %p : PTR), (alloc -> %q : PTR))
16-17 omp.target_exit_data map((delete -> %p : PTR), (release -> %q : PTR))
16-17 omp.target_data map((tofrom -> %p : PTR)) END
17-17 omp.target map((tofrom -> %p : PTR)) { %v = llvm.load %p : PTR  llvm.store %v, %q : PTR  omp.terminator }
18-18 %m = omp.map_info var_ptr(%p : PTR, i32) map_clauses(to) capture(ByRef) -> PTR
19-23 %m = omp.map.info var_ptr(%p : PTR, i32) map_clauses(to) capture(ByRef) -> PTR
19-23 %w = omp.map.info var_ptr(%q : PTR, i32) map_clauses(implicit, tofrom) capture(ByRef)
  members(%m, %m : [0, 1], [1, 0] : PTR, PTR) -> PTR
18-23 omp.target_enter_data device(%n : i32) map_entries(%m : PTR)
18-18 omp.target_update_data nowait motion_entries(%m : PTR)
19-23 omp.target_update depend(taskdependin -> %p : PTR) map_entries(%m : PTR)
18-19 omp.target_data map_entries(%m : PTR) use_device_ptr(%p : PTR) { ^bb0(%a: PTR): omp.terminator }
20-23 omp.target_data map_entries(%m : PTR) use_device_addr(%m -> %a : PTR) use_device_ptr(%m -> %b : PTR) END
18-18 omp.target map_entries(%m -> %a : PTR) { ^bb0(%a: PTR): omp.terminator }
19-19 omp.target map_entries(%m -> %a : PTR) private(@own %q -> %b : PTR) { ^bb0(%a: PTR, %b: PTR): omp.terminator }
20-22 omp.target map_entries(%m -> %a : PTR) private(@own %q -> %b [map_idx=0] : PTR) END
20-22 omp.target host_eval(%n -> %h : i32) { omp.teams { omp.parallel { omp.distribute { omp.wsloop {
  omp.loop_nest (%i) : i32 = (%h) to (%h) step (%h) { omp.yield } } {omp.composite} } {omp.composite}
  omp.terminator } {omp.composite} omp.terminator } omp.terminator }
20-22 omp.target ompx_bare { omp.teams END omp.terminator }
23-23 omp.target kernel_type(generic) dyn_groupprivate(cgroup, fallback(null), %n : i32) END
21-23 %c = omp.new_cli  omp.canonical_loop(%c) %k : i32 in range(%n) END
21-21 omp.unroll_heuristic(%c)
22-23 %d = omp.new_cli  %e = omp.new_cli  omp.tile (%d, %e) <- (%c) sizes(%n : i32)  omp.unroll_heuristic(%d)
22-23 %heap = omp.target_allocmem %n : i32, f32
22-23 omp.wsloop { omp.loop_nest LOOP collapse(2) tiles(2, 3) { omp.yield } }
23-23 %it = omp.iterator(%k: i32) = (%n to %n step %n) { omp.yield(%p : PTR) } -> !omp.iterated<PTR>
  omp.task depend(taskdependin -> %it : !omp.iterated<PTR>) END
23-23 %near = omp.affinity_entry %p, %n : (PTR, i32) -> !omp.affinity_entry_ty<PTR, i32>
  omp.task affinity(%near : !omp.affinity_entry_ty<PTR, i32>) END
"""


def module_for(release):
    symbols, ops = ("\n".join(read_by(release, table)) for table in (SYMBOLS, OPS))
    text = f"""{symbols}
    llvm.func @f(%n: i32, %if: i1) {{
      %one = llvm.mlir.constant(1 : i32) : i32
      %p = llvm.alloca %one x i32 : (i32) -> PTR
      %q = llvm.alloca %one x i32 : (i32) -> PTR
      {ops}
      llvm.return
    }}"""
    terminator = "omp.terminator" if release == 19 else ""
    shorthands = {
        "COMBINER": "init { ^bb0(%a: i32): omp.yield(%a : i32) }"
        " combiner { ^bb0(%a: i32, %b: i32): %c = llvm.add %a, %b : i32  omp.yield(%c : i32) }",
        "NEST": f"{{ omp.loop_nest (%i) : i32 = (%n) to (%n) inclusive step (%n) {{ omp.yield }} {terminator} }}",
        "LOOP": "(%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n)",
        "END": "{ omp.terminator }",
        "READ": "PTR, PTR, i32" if release >= 20 else "PTR, i32",
        "PTR": "!llvm.ptr" if release >= 18 else "!llvm.ptr<i32>",
    }
    for shorthand, meaning in shorthands.items():
        text = text.replace(shorthand, meaning)
    return text
