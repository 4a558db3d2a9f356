### Español. `en.ftl` explains each message.

way = { $way ->
    [crossing] el paso de peatones
    [pavement] la acera
    [path] el sendero
    [cycleway] el carril bici
    [steps] las escaleras
    [escalator] las escaleras mecánicas
    [platform] el andén
    [mountain] el sendero de montaña
    [track] la pista
    [service] la vía de servicio
   *[named] { $road }
}
on = por { way }
onto = por { way }
stay-on = para seguir por { way }
towards = en dirección a { $places }
ring = { $ring ->
    [self-evident] { $name }
    [named] la rotonda ({ $name })
   *[unnamed] la rotonda
}
ring-word = rotonda

side = { $side ->
    [left] a la izquierda
    [right] a la derecha
   *[straight] de frente
}
depart = diríjase al { $compass ->
   *[n] norte
    [ne] noreste
    [e] este
    [se] sureste
    [s] sur
    [sw] suroeste
    [w] oeste
    [nw] noroeste
}{ $on }
arrive = llegada{ $on }
arrive-via = llegada al punto intermedio { $via }{ $on }
continue-on = continúe{ $on }
continue-onto = continúe{ $onto }
go-straight = siga recto{ $onto }
bear = gire ligeramente { side }{ $onto }
turn = gire { side }{ $onto }
turn-sharp = haga un giro cerrado { side }{ $onto }
turn-at-end = al final de la calle, gire { side }{ $onto }
u-turn = cambie de sentido{ $on }
sidestep = { $side ->
    [left] gire a la izquierda y luego a la derecha{ $onto }
   *[right] gire a la derecha y luego a la izquierda{ $onto }
}
fork = { $side ->
    [straight] manténgase en el centro{ $onto }
   *[other] manténgase { side }{ $onto }
}
merge = incorpórese { side }{ $onto }
on-ramp = tome el acceso { side }{ $onto }
off-ramp = tome la salida { side }{ $onto }
off-ramp-known = tome la salida { $junction } { side }{ $onto }
ring-through = en { ring }, tome la { $exit }.ª salida{ $onto }
ring-through-on-foot = en { ring }, vaya { side } y tome la { $exit }.ª salida{ $onto }
ring-enter = entre en { ring }
ring-enter-on-foot = en { ring }, vaya { side }
ring-leave = salga de { ring } por la { $exit }.ª salida{ $onto }
take-stairs = { $slope ->
    [up] suba por
    [down] baje por
   *[unknown] tome
} { $stairs ->
    [escalator] las escaleras mecánicas
   *[steps] las escaleras
}
take-stairs-then = { take-stairs } y luego continúe{ $on }
take-ferry = tome el ferri{ $line }
take-train = tome el tren lanzadera{ $line }

leave-ferry = baje del ferri y luego { $action }
leave-train = baje del tren y luego { $action }
push = { $action }, con la bici de la mano
push-briefly = { $action }, con la bici de la mano los primeros metros
ride = { $action } y vuelva a montar
wait = { $action }, tras una espera aproximada de { $wait }
bridge = { $action } y cruce { $bridge }
bridge-unnamed = { $action } y cruce el puente
stairs = { $action } y { take-stairs }
along = { $action }, por { $ground ->
    [mountain] un sendero de montaña
    [track] una pista
   *[path] un sendero
}
lift = tome el ascensor y luego { $action }
lift-to = tome el ascensor hasta la planta { $level } y luego { $action }
at-junction = en el cruce { $junction }, { $action }
signed-name = { $action }, siguiendo la ruta { $route }
signed-number = { $action }, siguiendo la ruta { $route }
lanes = { $action }, usando { $count ->
    [one] el carril
   *[other] los { $count } carriles
} { $lanes ->
    [left] de la izquierda
    [right] de la derecha
   *[middle] del centro
}
goal-side = { $action }; el destino está { side }
via-side = { $action }; está { side }

sheet-arrive = Llegada
sheet-depart = Salida
sheet-stop = Parada
sheet-window = Franja
sheet-handling = Descarga, carga
sheet-load = A bordo
sheet-travel = Trayecto
sheet-left-out = Sin asignar
sheet-driving = Conducción
sheet-waiting = Espera
sheet-resting = Descanso
sheet-start = Inicio
sheet-end = Fin
sheet-break = Descanso, { $length }
sheet-wait = espera de { $length }
sheet-stops = paradas: { $served }
sheet-idle = Sin usar: { $vehicles }
sheet-totals = Paradas: { $served }. Sin asignar: { $left }. Vehículos: { $vehicles }. { $distance }, { $duration } de conducción

decimal-mark = ,
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

by = { $profile ->
    [car] en coche
    [bike] en bici
    [foot] a pie
    [truck] en camión
    [wheelchair] en silla de ruedas
    [racing] en bici de carretera
    [gravel] en bici de gravel
    [mtb] en bici de montaña
    [hike] de senderismo
   *[other] con el perfil { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] origen
    [via] paso
    [goal] destino
    [time] hora
    [climb] altura
    [ferry] ferri
    [toll] peaje
    [surface] firme
    [kinds] tipos
    [signed] rutas
   *[roads] vías
}
stop = { $place } en { $road }, a { $away } del lugar indicado
stop-unnamed = { $place } en una vía sin nombre, a { $away } del lugar indicado
travel = Recorra { $distance } ({ $duration })
climb = { $up } de subida, { $down } de bajada
times = salida { $depart }, llegada { $arrive }
traffic-free = con las vías despejadas
traffic-typical = con el tráfico habitual
traffic-learnt = a las velocidades de { $file }
alternative = Alternativa { $number }
alternative-by = Alternativa { $number }, por { $road }
credit = Datos del mapa

spoken = { $unit ->
    [kilometres] { $count ->
        [1] un kilómetro
       *[other] { $figure } kilómetros
    }
    [miles] { $count ->
        [1] una milla
       *[other] { $figure } millas
    }
    [feet] { $figure } pies
   *[metres] { $figure } metros
}
voice-in = en { spoken }, { $action }
voice-then = después, { $action }
voice-continue = continúe { spoken }
will-arrive = llegará a su destino
will-arrive-via = llegará al punto intermedio { $via }
arrived = ha llegado a su destino
arrived-via = ha llegado al punto intermedio { $via }
exit-word = Salida
