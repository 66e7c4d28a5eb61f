//! Waiting for wgpu's answers. Those of WebGPU come only after the page has had control again, so nothing may block for them.

/// The answer, or `None` if it cannot be waited for.
#[cfg(not(target_family = "wasm"))]
pub(super) fn wait_for<T>(answer: impl Future<Output = T>) -> Option<T> {
    Some(pollster::block_on(answer))
}

/// The answer, or `None` if it cannot be waited for.
#[cfg(target_family = "wasm")]
pub(super) fn wait_for<T>(answer: impl Future<Output = T>) -> Option<T> {
    use std::task::{Context, Poll, Waker};
    match std::pin::pin!(answer).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}

/// Ends an error scope, and returns what it has caught. What WebGPU reports later goes to the log.
pub(super) fn caught_by(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    let mut caught = Box::pin(scope.pop());
    let answer = wait_for(&mut caught);
    #[cfg(target_family = "wasm")]
    if answer.is_none() {
        use crate::diagnostic::{Code, Diagnostic};
        wasm_bindgen_futures::spawn_local(async move {
            if let Some(error) = caught.await {
                Diagnostic::warning(Code::NotShown, format!("the browser refuses to draw: {error}")).log();
            }
        });
    }
    answer.flatten()
}
