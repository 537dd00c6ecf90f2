// Runs at the end of every run of the page, and hands its receipt to turns.js, which may load later.
export default function (component) {
  window.mapmleReceipt = component
  dispatchEvent(new Event('receipt'))
}
