"""Charts, gauges, diagrams and drawings, chosen and first scored without a look at the extension's code."""

from tests.bench.libraries.unseen import case, each, react

TREE = "const kids=f=>seq(4,i=>f(`Team ${i}.`,seq(2,j=>f(`Person ${i}${j}.`,[]))));"
CASES = [
    react(
        "react-sparklines",
        "react-sparklines@1.7.0 prop-types@15.8.1",
        "import {Sparklines,SparklinesLine} from 'react-sparklines'",
        """<div>Requests<div style={{width:160}}><Sparklines data={seq(20,i=>311+i*i)}><SparklinesLine/>
        </Sparklines></div></div>""",
        ["311", "672"],
    ),
    react(
        "react-circular-progressbar",
        "react-circular-progressbar@2.1.0",
        """import {CircularProgressbar as Ring} from 'react-circular-progressbar';
        import 'react-circular-progressbar/dist/styles.css'""",
        "seq(3,i=><div style={{width:90}}>Disk {i}<Ring value={61+i} text={`${61+i}%`}/></div>)",
        ["Disk 0", "61%", "Disk 1", "62%", "Disk 2", "63%"],
    ),
    react(
        "react-calendar-heatmap",
        "react-calendar-heatmap@1.9.0",
        "import Heat from 'react-calendar-heatmap';import 'react-calendar-heatmap/dist/styles.css'",
        """<Heat startDate="2024-01-01" endDate="2024-12-31" titleForValue={v=>v&&`${v.date}: ${v.n} builds`}
        values={seq(18,i=>({date:'2024-05-'+(10+i),n:40+i}))}/>""",
        ["2024-05-10", "40 builds", "2024-05-27", "57 builds"],
    ),
    case(
        "justgage",
        "justgage@1.7.0 raphael@2.3.0",
        """import Gauge from 'justgage';app.style.cssText='width:200px;height:160px';
        new Gauge({id:'app',value:67,min:0,max:250,label:'Load'})""",
        ["67", "Load"],
    ),
    case(
        "canvas-gauges",
        "canvas-gauges@2.1.7",
        """import {RadialGauge} from 'canvas-gauges';
        new RadialGauge({renderTo:app.appendChild(document.createElement('canvas')),width:140,height:140,
        title:'Pressure',value:73}).draw()""",
        ["Pressure", "73"],
    ),
    case(
        "konva",
        "konva@9.3.18",
        """import K from 'konva';const layer=new K.Layer();
        new K.Stage({container:app,width:900,height:300}).add(layer);seq(6,i=>layer.add(
        new K.Rect({x:i*140,y:50,width:120,height:60,stroke:'black'}),
        new K.Text({x:i*140+9,y:70,text:`Room ${i}.`})))""",
        each("Room {}.", 6),
    ),
    case(
        "markmap",
        "markmap-view@0.18.10 markmap-common@0.18.9",
        TREE
        + """import {Markmap} from 'markmap-view';app.innerHTML='<svg width=900 height=500></svg>';
        Markmap.create(app.firstChild,{},{content:'Board',
        children:kids((content,children)=>({content,children}))})""",
        ["Team 3. — Person 31.", "Board — Team 3."],
    ),
    react(
        "react-d3-tree",
        "react-d3-tree@3.6.2",
        TREE + "import Tree from 'react-d3-tree'",
        """<div style={{height:600}}><Tree translate={{x:50,y:300}} zoom={0.5}
        data={{name:'Board',children:kids((name,children)=>({name,children}))}}/></div>""",
        ["Board — Team 3.", "Team 3. — Person 31."],
    ),
    react(
        "react-organizational-chart",
        "react-organizational-chart@2.2.1",
        TREE + "import {Tree,TreeNode} from 'react-organizational-chart'",
        """<Tree label={<div>Board</div>}>
        {kids((name,below)=><TreeNode label={<div>{name}</div>}>{below}</TreeNode>)}</Tree>""",
        ["Board", "- Team 0.", "  - Person 00.", "- Team 3.", "  - Person 31."],
    ),
    case(
        "charts-css",
        "charts.css@1.1.0",
        """import 'charts.css/dist/charts.css';app.innerHTML=`<table class="charts-css column hide-data"
        style="height:300px"><thead><tr><th>Month<th>Sales<tbody>${seq(8,i=>`<tr><th scope=row>M${i}
        <td style="--size:.${i+1}"><span class=data>${410+i}</span>`).join('')}</table>`""",
        ["M0", "410", "M7", "417"],
    ),
]
