// Sent with every update, so it only loads the rest, once. Addresses are relative to suit any sub-path.
export default function (component) {
  const {data, setTriggerValue} = component
  const load = path => import(new URL(path, document.baseURI).href)
  const patience = () => new Promise((_, giveUp) => setTimeout(giveUp, 30000))
  window.mapmleChart ??= Promise.race([Promise.all([load(data.script), load(data.plotly)]), patience()])
  if (data.confirm) setTriggerValue('mounted', true)
  window.mapmleChart.then(([chart]) => chart.update(component)).catch(error => {
    console.warn('The live chart failed, so the plain one takes over.', error)
    setTriggerValue('failed', true)
  })
}
