// Package web owns the page that runs the window in a browser, which scripts/dist puts beside the wasm build.
// Its only Go code is the test of that page.
package web
