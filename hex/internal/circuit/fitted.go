package circuit

var Fitted = Weights{Conductances: Conductances{
	Base: [Kinds]float64{1, 0.7, 3, 2, 2, 1.5, 8, 8, 1, 1},
	Fade: [Kinds]float64{0, 0, 0, 0.1, 0, 0.1, 0.05, 0.05, 0.1, 0.1},
}, Scale: 4, Tempo: 0.4}
