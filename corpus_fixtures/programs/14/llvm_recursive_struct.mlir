// A list whose nodes point to their own type is walked, and a node passed by value is a copy.
// Wrong: an element type that is not the whole node; `byval` without its type, or dropped.
!node = type !llvm.struct<"node", (i8, i64, ptr<struct<"node">>)>
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%x: i64) {
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @overwrite(%copy: !llvm.ptr<!node> {llvm.byval}) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %field = llvm.getelementptr %copy[0, 1] : (!llvm.ptr<!node>) -> !llvm.ptr<i64>
  %old = llvm.load %field : !llvm.ptr<i64>
  llvm.call @show(%old) : (i64) -> ()
  llvm.store %zero, %field : !llvm.ptr<i64>
  llvm.return
}
llvm.func @main() {
  %two = llvm.mlir.constant(2 : i64) : i64
  %seven = llvm.mlir.constant(7 : i64) : i64
  %end = llvm.mlir.null : !llvm.ptr<!node>
  %first = llvm.alloca %two x !node : (i64) -> !llvm.ptr<!node>
  %second = llvm.getelementptr %first[1] : (!llvm.ptr<!node>) -> !llvm.ptr<!node>
  %value0 = llvm.getelementptr %first[0, 1] : (!llvm.ptr<!node>) -> !llvm.ptr<i64>
  %value1 = llvm.getelementptr %first[1, 1] : (!llvm.ptr<!node>) -> !llvm.ptr<i64>
  %next0 = llvm.getelementptr %first[0, 2] : (!llvm.ptr<!node>) -> !llvm.ptr<ptr<!node>>
  %next1 = llvm.getelementptr %first[1, 2] : (!llvm.ptr<!node>) -> !llvm.ptr<ptr<!node>>
  llvm.store %two, %value0 : !llvm.ptr<i64>
  llvm.store %seven, %value1 : !llvm.ptr<i64>
  llvm.store %second, %next0 : !llvm.ptr<ptr<!node>>
  llvm.store %end, %next1 : !llvm.ptr<ptr<!node>>
  llvm.call @overwrite(%second) : (!llvm.ptr<!node>) -> ()
  llvm.br ^visit(%first : !llvm.ptr<!node>)
^visit(%at: !llvm.ptr<!node>):
  %field = llvm.getelementptr %at[0, 1] : (!llvm.ptr<!node>) -> !llvm.ptr<i64>
  %value = llvm.load %field : !llvm.ptr<i64>
  llvm.call @show(%value) : (i64) -> ()
  %link = llvm.getelementptr %at[0, 2] : (!llvm.ptr<!node>) -> !llvm.ptr<ptr<!node>>
  %next = llvm.load %link : !llvm.ptr<ptr<!node>>
  %more = llvm.icmp "ne" %next, %end : !llvm.ptr<!node>
  llvm.cond_br %more, ^visit(%next : !llvm.ptr<!node>), ^done
^done:
  llvm.return
}
