;; A WASI command. Its arguments come as JSON on standard input, and it prints them again.
;; To use one built from Rust, Go or C, upload its .wasm file and make that the entry.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)

  ;; Bytes 0 and 4 say where the buffer is and how long. Byte 8 gets the count that was moved.
  (func (export "_start")
    (i32.store (i32.const 0) (i32.const 16))
    (loop $copy
      (i32.store (i32.const 4) (i32.const 4096))
      (if (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)) (then unreachable))
      (if (i32.eqz (i32.load (i32.const 8))) (then return))
      (i32.store (i32.const 4) (i32.load (i32.const 8)))
      (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
      (br $copy))))
